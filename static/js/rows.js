// Opens and closes the rows of parameters. A row gets the fields of its values when it is first opened, which keeps
// a large form small. The server takes a field that is not posted as unchanged.
import { on } from "./page.js";

const form = document.querySelector("#tool-form");

export function expand(row, open) {
  const button = row.querySelector("[data-expand]");
  const place = row.querySelector(".constraints");
  if (open && place.dataset.fields) addFields(place, button.dataset.expand);
  row.classList.toggle("expanded", open);
  button.ariaExpanded = open;
}

/** Whether the summary that the row shows when closed is out of date. */
export function hasEditedValues(row) {
  const fields = row.querySelector(".constraints").querySelectorAll("textarea");
  return [...fields].some(isEdited);
}

/** The keys of the rows that were never opened and are as the server sent them. */
export function untouchedRows() {
  const keys = new Set();
  for (const place of form.querySelectorAll("[data-fields]")) {
    const head = place.previousElementSibling;
    const controls = [...head.querySelectorAll("textarea, input, option[selected]")];
    if (!controls.some(isEdited)) keys.add(head.firstElementChild.dataset.expand);
  }
  return keys;
}

function isEdited(control) {
  if (control.matches("option")) return !control.selected;
  return control.matches("input") ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
}

function addFields(place, rowKey) {
  const texts = JSON.parse(place.dataset.fields);
  delete place.dataset.fields;
  const template = document.createElement("template");
  template.innerHTML = form.querySelector("#row-values").innerHTML.replaceAll("ROW", rowKey);
  const parts = [...template.content.children].filter((part) => part.dataset.field in texts);
  for (const part of parts) {
    const text = texts[part.dataset.field];
    for (const field of part.querySelectorAll("textarea")) {
      field.defaultValue = text;
      field.previousElementSibling.textContent = `${text}\n`;
    }
    for (const box of part.querySelectorAll("input")) box.defaultChecked = Boolean(text);
  }
  // This stood in for "May be null".
  place.querySelector("[type=hidden]")?.remove();
  place.prepend(...parts);
}

// A description is cut to one line until it is visited. Cutting it again would move what the user is about to click.
on("focusin", ".about > textarea", (field) => field.parentElement.classList.add("whole"));
