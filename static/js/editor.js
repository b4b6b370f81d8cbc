// The editor page: live checks, the buttons that change the form, and undoing them.
import { Autosave } from "./autosave.js";
import { retype } from "./fields.js";
import { arrive, holdStill, underlineAll } from "./hints.js";
import { answeredWith, on, post, select, TEXTS, toast } from "./page.js";

const form = document.querySelector("#tool-form");
const sheet = document.querySelector(".sheet");
const dismissal = document.querySelector("#dismissal");
const behind = document.querySelector("#behind");
const VIEW_KEY = "toolbrief:view";
let edits = 0;
let acting = Promise.resolve();
let lastUndo = null;

form.addEventListener("input", () => {
  edits++;
  forgetUndo();
});

// Live checks swap only hints and the preview, and only if nothing was typed after they were asked for.
let release = () => {};
let previewScroll = 0;
form.addEventListener("htmx:beforeRequest", (event) => (event.detail.xhr.edits = edits));
form.addEventListener("htmx:beforeSwap", (event) => {
  event.detail.shouldSwap &&= event.detail.xhr.edits === edits;
  if (!event.detail.shouldSwap) return;
  release = holdStill();
  previewScroll = document.querySelector("#preview > .output").scrollTop;
});
form.addEventListener("htmx:afterSwap", () => {
  underlineAll();
  release();
  scrollPreview();
  markOwnLink();
  behind.hidden = true;
});
on("change", ".reader [form=tool-form]", () => {
  sessionStorage.setItem(VIEW_KEY, form.elements.as.value);
  htmx.trigger(form, "recheck");
});
on("click", "[data-show-field]", (button) => {
  document.querySelector("[name=pane][value=edit]").checked = true;
  const field = form.elements[button.dataset.showField] ?? document.querySelector("#view-json");
  const row = field.closest(".parameter");
  if (row) expand(row, true);
  field.focus();
});
form.addEventListener("saved", () => {
  if (!behind.hidden) htmx.trigger(form, "recheck");
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) form.addEventListener(failure, () => (behind.hidden = false));
behind.querySelector("button").addEventListener("click", () => htmx.trigger(form, "recheck"));

/** The list may have been filtered or scrolled past this tool, so the server cannot swap its link. */
function markOwnLink() {
  const [link, crumb] = ["#own-link", "#crumb"].map((id) => document.querySelector(id));
  if (!link) return;
  link.firstChild.textContent = crumb.textContent;
  link.lastChild.className = `dot ${crumb.dataset.level}`;
}

function scrollPreview() {
  const output = document.querySelector("#preview > .output");
  const own = output.querySelector(".this");
  output.scrollTop = own ? own.offsetTop - output.clientHeight / 2 : previewScroll;
}

/** Has the server change the form. `fields` replaces what is on the page; resolves to whether it worked. */
function act(action, fields) {
  return (acting = acting.then(() => request(action, fields)));
}

async function request(action, fields) {
  const asked = edits;
  const before = new URLSearchParams(fields ?? new FormData(form));
  for (const name of ["tab", "as"]) before.set(name, form.elements[name].value);
  before.set("action", action);
  before.set("reason", dismissal.querySelector("input").value);
  const response = await post(form.dataset.actUrl, before).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) {
    toast(answer?.error ?? (response ? answeredWith(response.status) : TEXTS.unreachable));
    return false;
  }
  // Showing this answer would wipe out what was typed meanwhile, so ask again with that included.
  if (edits !== asked && !fields) return request(action);
  show(answer);
  autosave.changed();
  forgetUndo();
  if (answer.done) {
    const undo = () => (answer.undo ? act(answer.undo) : act("refresh", before));
    lastUndo = { undo, toast: toast(answer.done, undo) };
  }
  return true;
}

function show({ html, texts, focus }) {
  const active = document.activeElement;
  const caret = active.selectionStart == null ? null : [active.selectionStart, active.selectionEnd];
  const slot = active.closest(".slot")?.id;
  const expanded = [...form.querySelectorAll(".expanded")].map((row) => row.dataset.pointer);
  const unfolded = form.querySelector("#folded").open;
  const scroll = sheet.scrollTop;
  for (const [name, text] of Object.entries(texts)) retype(form.elements[name], text);
  edits++;
  htmx.swap(form, html, { swapStyle: "none" });
  for (const each of form.querySelectorAll(".slot")) each.style.minHeight = "";
  for (const row of form.querySelectorAll(".parameter")) if (expanded.includes(row.dataset.pointer)) expand(row, true);
  form.querySelector("#folded").open = unfolded;
  underlineAll();
  scrollPreview();
  markOwnLink();
  sheet.scrollTop = scroll;
  if (focus) return select(form.elements[focus[0]], focus[1], focus[2]);
  const same = document.getElementById(active.id);
  (same ?? nearestField(slot))?.focus({ preventScroll: true });
  if (same && caret) same.setSelectionRange(...caret);
}

/** Where the keyboard goes when the button that had it is gone. */
function nearestField(slotId = "") {
  const name = slotId.replace("slot-", "");
  return form.elements[name] ?? form.elements[`${name}.description`] ?? form.querySelector("#add-parameter");
}

function forgetUndo() {
  lastUndo?.toast.remove();
  lastUndo = null;
}

function expand(row, open) {
  row.classList.toggle("expanded", open);
  row.querySelector("[data-expand]").ariaExpanded = open;
}

on("click", "[data-action]", (button, event) => {
  // The second click of a double click would land on whatever has moved under the pointer.
  if (event.detail < 2) act(button.dataset.action);
});
on("click", "[data-dismiss]", (button) => {
  dismissal.dataset.key = button.dataset.dismiss;
  dismissal.showModal();
  dismissal.querySelector("input").select();
});
dismissal.addEventListener("submit", () => act(`dismiss:${dismissal.dataset.key}`));
on("htmx:afterRequest", "#add-request", (adding, event) => {
  if (!event.detail.successful) return;
  adding.reset();
  htmx.trigger(form, "recheck");
});
on("change", "[data-refresh]", () => act("refresh"));
on("click", "[data-expand]", (button) => expand(button.closest(".parameter"), button.ariaExpanded !== "true"));

on("input", ".json > textarea", (field) => {
  try {
    JSON.parse(field.value);
    form.elements[`${field.name}.valid`].value = field.value;
  } catch {
    // Half-written: the last valid text stays.
  }
});

document.addEventListener("keydown", (event) => {
  if (!lastUndo || event.code !== "KeyZ" || event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  lastUndo.undo();
});

const autosave = new Autosave(form, (draft) => act("refresh", draft));
form.querySelector("#folded").open = form.querySelector("#folded .hint.error") !== null;
document.querySelector("#own-link")?.scrollIntoView({ block: "center" });
if (!form.elements.name.value) form.elements.name.focus();
arrive();

// The chosen client follows the user from tool to tool.
window.addEventListener("load", () => {
  const chosen = sessionStorage.getItem(VIEW_KEY);
  if (!chosen || chosen === form.elements.as.value || location.search.includes("as=")) return;
  form.elements.as.value = chosen;
  htmx.trigger(form, "recheck");
});
