// Live checks. They swap only hints and the preview, and only if nothing was typed after they were asked for.
import { keepFieldInPlace, underlineAll } from "./hints.js";
import { on } from "./page.js";
import { untouchedRows } from "./rows.js";
import { markOwnLink } from "./sidebar.js";

const form = document.querySelector("#tool-form");
const staleNotice = document.querySelector("#behind");
const VIEW_KEY = "toolbrief:view";
// This matches templates/editor/_results.html.
const PART_SEPARATOR = "<!--part-->";
let shownParts = new Set();
let restorePosition = () => {};
let previewScroll = 0;

/** Counts changes to the form, so that an answer to an older state of it can be recognised. */
export let editCount = 0;
form.addEventListener("input", () => editCount++);

export const recheck = () => htmx.trigger(form, "recheck");

/** Call after the form was replaced by other means than typing. */
export function formReplaced() {
  editCount++;
  shownParts = new Set();
  showResults();
}

form.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.path = form.dataset.checkUrl;
  // Reading the fields of hundreds of untouched rows would take the server longer than checking them.
  const untouched = untouchedRows();
  const needed = [...detail.formData].filter(([name]) => !untouched.has(name.split(".")[0]));
  const fields = new FormData();
  for (const [name, value] of needed) fields.append(name, value);
  detail.parameters = fields;
});
form.addEventListener("htmx:beforeRequest", (event) => (event.detail.xhr.editCount = editCount));
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap &&= detail.xhr.editCount === editCount && detail.xhr.status === 200;
  if (!detail.shouldSwap) return;
  restorePosition = keepFieldInPlace();
  previewScroll = document.querySelector("#preview > .output").scrollTop;
  // The answer leaves out empty slots.
  for (const slot of form.querySelectorAll(".slot:has(*)")) {
    if (!detail.serverResponse.includes(`id="${slot.id}"`)) slot.replaceChildren();
  }
  // Only the parts that differ from the last answer are swapped.
  const parts = detail.serverResponse.split(PART_SEPARATOR).map((part) => part.trim());
  detail.serverResponse = parts.filter((part) => !shownParts.has(part)).join("");
  shownParts = new Set(parts);
});
form.addEventListener("htmx:afterSwap", () => {
  showResults();
  restorePosition();
});

function showResults() {
  underlineAll();
  markOwnLink();
  staleNotice.hidden = true;
  const output = document.querySelector("#preview > .output");
  const ownLine = output.querySelector(".this");
  if (ownLine) output.scrollTop = ownLine.offsetTop - output.clientHeight / 2;
  else if (previewScroll) output.scrollTop = previewScroll;
  previewScroll = 0;
}

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  form.addEventListener(failure, () => (staleNotice.hidden = false));
}
form.addEventListener("saved", () => {
  if (!staleNotice.hidden) recheck();
});
staleNotice.querySelector("button").addEventListener("click", recheck);

on("change", ".reader [form=tool-form]", () => {
  sessionStorage.setItem(VIEW_KEY, form.elements.as.value);
  recheck();
});

// The chosen client follows the user from page to page.
window.addEventListener("load", () => {
  const chosen = sessionStorage.getItem(VIEW_KEY);
  if (!chosen || chosen === form.elements.as.value || location.search.includes("as=")) return;
  form.elements.as.value = chosen;
  recheck();
});
