// Live checks. They swap only hints and the preview, and only if nothing was typed after they were asked for.
import { holdStill, underlineAll } from "./hints.js";
import { on } from "./page.js";
import { markOwnLink } from "./sidebar.js";

const form = document.querySelector("#tool-form");
const behind = document.querySelector("#behind");
const VIEW_KEY = "toolbrief:view";
const PART = "<!--part-->";
let shownParts = new Set();
let release = () => {};
let previewScroll = 0;

/** Rises with every change to the form. */
export let edits = 0;
form.addEventListener("input", () => edits++);

export const recheck = () => htmx.trigger(form, "recheck");

/** Call after the form was replaced by other means than typing. */
export function formReplaced() {
  edits++;
  shownParts = new Set();
  showResults();
}

form.addEventListener("htmx:configRequest", (event) => (event.detail.path = form.dataset.checkUrl));
form.addEventListener("htmx:beforeRequest", (event) => (event.detail.xhr.edits = edits));
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap &&= detail.xhr.edits === edits && detail.xhr.status === 200;
  if (!detail.shouldSwap) return;
  release = holdStill();
  previewScroll = document.querySelector("#preview > .output").scrollTop;
  for (const slot of form.querySelectorAll(".slot:has(*)")) {
    if (!detail.serverResponse.includes(`id="${slot.id}"`)) slot.replaceChildren();
  }
  const parts = detail.serverResponse.split(PART).map((part) => part.trim());
  detail.serverResponse = parts.filter((part) => !shownParts.has(part)).join("");
  shownParts = new Set(parts);
});
form.addEventListener("htmx:afterSwap", () => {
  showResults();
  release();
});

function showResults() {
  underlineAll();
  markOwnLink();
  behind.hidden = true;
  const output = document.querySelector("#preview > .output");
  const own = output.querySelector(".this");
  if (own || previewScroll) output.scrollTop = own ? own.offsetTop - output.clientHeight / 2 : previewScroll;
  previewScroll = 0;
}

for (const failure of ["htmx:sendError", "htmx:responseError"]) form.addEventListener(failure, () => (behind.hidden = false));
form.addEventListener("saved", () => behind.hidden || recheck());
behind.querySelector("button").addEventListener("click", recheck);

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
