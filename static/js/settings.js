// A catalog's settings page.
import { Autosave } from "./autosave.js";
import { retype } from "./fields.js";

const form = document.querySelector("#details");

function fill(base, texts) {
  form.elements.base.value = base;
  const active = document.activeElement;
  for (const field of form.querySelectorAll("textarea")) retype(field, texts[field.name]);
  active.focus();
  return true;
}

new Autosave(form, {
  restore: (draft) => fill(draft.get("base"), Object.fromEntries(draft)),
  showMerged: ({ base, texts }) => fill(base, texts),
});

// What was saved becomes the base of the next save, and the headings follow the name.
form.addEventListener("saved", ({ detail: { fields } }) => {
  const names = Object.keys(JSON.parse(form.elements.base.value));
  form.elements.base.value = JSON.stringify(Object.fromEntries(names.map((name) => [name, fields.get(name)])));
  for (const heading of document.querySelectorAll("h1, .crumbs a")) heading.textContent = form.elements.name.value;
});
