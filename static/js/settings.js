// A catalog's settings page.
import { Autosave } from "./autosave.js";
import { retype } from "./fields.js";

const form = document.querySelector("#details");

new Autosave(form, async (draft) => {
  form.elements.base.value = draft.get("base");
  for (const field of form.querySelectorAll("textarea")) retype(field, draft.get(field.name));
  return true;
});

form.addEventListener("saved", () => {
  for (const heading of document.querySelectorAll("h1, .crumbs a")) heading.textContent = form.elements.name.value;
});
