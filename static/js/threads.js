// The form that starts a thread: the wording to suggest follows the chosen field.
import { on } from "./page.js";

on("change", ".new-thread [name=at]", (choice) => {
  const { quoted, suggested, suggest } = choice.form.elements;
  const text = choice.selectedOptions[0].dataset.text ?? "";
  if (suggested.value === suggested.defaultValue) suggested.value = suggested.defaultValue = text;
  quoted.value = text;
  suggest.disabled = !choice.value;
});

on("click", "[data-remove-form]", (button) => button.form.remove());

// A request for changes needs its reason.
on("click", ".card [name=decision][value=changes]", (button) => {
  const card = button.closest(".card");
  if (!card.querySelector(".new-thread")) card.querySelector("[data-comment]")?.click();
});
