// The editor page: the buttons that change the form, and undoing them.
import { Autosave } from "./autosave.js";
import { retype } from "./fields.js";
import { arrive } from "./hints.js";
import { edits, formReplaced, recheck } from "./live.js";
import { answeredWith, on, post, select, TEXTS, toast, withoutTyping } from "./page.js";
import { whileBusy } from "./requests.js";
import { followOpenTool } from "./sidebar.js";
import { switchInPlace } from "./switching.js";

const form = document.querySelector("#tool-form");
const sheet = document.querySelector(".sheet");
const dismissal = document.querySelector("#dismissal");
let queue = Promise.resolve();
let lastUndo = null;

form.addEventListener("input", forgetUndo);

function inTurn(job) {
  const turn = queue.then(job);
  queue = turn.catch(reportError);
  return turn;
}

/** Has the server change the form. `fields` replaces what is on the page; resolves to whether it worked. */
function act(action, fields) {
  const { entry } = form.dataset;
  const ask = () => whileBusy(request(action, fields));
  // A button pressed just as another tool opens was not meant for that one.
  return inTurn(() => entry === form.dataset.entry && (fields ? withoutTyping(form, ask) : ask()));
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
  for (const each of form.querySelectorAll(".slot")) {
    each.replaceChildren();
    each.style.minHeight = "";
  }
  htmx.swap(form, html, { swapStyle: "none" });
  for (const row of form.querySelectorAll(".parameter")) if (expanded.includes(row.dataset.pointer)) expand(row, true);
  form.querySelector("#folded").open = unfolded;
  formReplaced();
  autosave.lockIfReadOnly();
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

function showEditPane() {
  document.querySelector("[name=pane][value=edit]").checked = true;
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
on("click", "[data-show-field]", (button) => {
  showEditPane();
  const field = form.elements[button.dataset.showField] ?? document.querySelector("#view-json");
  const row = field.closest(".parameter");
  if (row) expand(row, true);
  field.focus();
});
on("click", "[data-dismiss]", (button) => {
  dismissal.dataset.key = button.dataset.dismiss;
  dismissal.showModal();
  dismissal.querySelector("input").select();
});
dismissal.addEventListener("submit", () => act(`dismiss:${dismissal.dataset.key}`));
on("htmx:afterRequest", "#add-request", (adding, event) => {
  if (event.detail.xhr.status !== 204) return;
  adding.reset();
  recheck();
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
  if (event.target.matches("input, textarea") && !form.contains(event.target)) return;
  event.preventDefault();
  lastUndo.undo();
});

function begin() {
  form.querySelector("#folded").open = form.querySelector("#folded .hint.error") !== null;
  if (!form.elements.name.value) form.elements.name.focus();
  arrive();
}

const autosave = new Autosave(form, (draft) => act("refresh", draft));
switchInPlace(autosave, inTurn, () => {
  forgetUndo();
  showEditPane();
  formReplaced();
  followOpenTool();
  sheet.scrollTop = 0;
  if (!document.activeElement.closest(".sidebar")?.checkVisibility()) form.elements.description.focus({ preventScroll: true });
  autosave.takeUp();
  begin();
});
begin();
