// The editor page: the buttons that change the form, and undoing them.
import { Autosave } from "./autosave.js";
import { forgetCall } from "./calls.js";
import { followFocusedRow, followOtherPages, isDeleted } from "./elsewhere.js";
import { retype } from "./fields.js";
import { holdingKeys } from "./held_keys.js";
import { showHintFromAddress, underlineAll } from "./hints.js";
import { editCount, formReplaced, recheck } from "./live.js";
import { answeredWith, on, post, select, TEXTS, toast } from "./page.js";
import { makeRoomForOffers } from "./renames.js";
import { whileBusy } from "./requests.js";
import { expand, hasEditedValues } from "./rows.js";
import { offerSampleResult } from "./sample_result.js";
import { followOpenTool } from "./sidebar.js";
import { switchInPlace } from "./switching.js";

const form = document.querySelector("#tool-form");
const sheet = document.querySelector(".sheet");
const dismissDialog = document.querySelector("#dismissal");
let queue = Promise.resolve();
let lastUndo = null;
let isActing = false;

form.addEventListener("input", forgetUndo);

/** Runs `job` once the jobs before it have finished, so that only one at a time changes the form. */
function enqueue(job) {
  const turn = queue.then(job);
  queue = turn.catch(reportError);
  return turn;
}

/** Has the server change the form. `fields` replaces what is on the page; resolves to whether it worked. */
function act(action, fields) {
  const { entry } = form.dataset;
  const done = enqueue(() => {
    // A button pressed just as another tool opens was not meant for that one.
    if (entry !== form.dataset.entry) return false;
    isActing = true;
    return whileBusy(request(action, fields)).finally(() => (isActing = false));
  });
  return fields ? holdingKeys(done) : done;
}

/** Shows the form as merged with another page's work. An action that is under way was meant for the form as it is. */
function showMerged(answer) {
  if (isActing) return false;
  const active = document.activeElement;
  followFocusedRow(answer.rows);
  showAnswer(answer);
  // Nobody pressed a button, so the focus must not move to one.
  if (active.isConnected) active.focus({ preventScroll: true });
  if (document.activeElement.id !== active.id) document.activeElement.blur();
  form.elements.missed.value = answer.missed;
  forgetUndo();
  return true;
}

/** Drafts from before half-written JSON could miss a change have no such field. */
async function restoreDraft(draft) {
  const isRestored = await act("refresh", draft);
  if (isRestored) form.elements.missed.value = draft.get("missed") ?? "";
  return isRestored;
}

async function request(action, fields) {
  const editCountAtStart = editCount;
  const before = new URLSearchParams(fields ?? new FormData(form));
  for (const name of ["tab", "as"]) before.set(name, form.elements[name].value);
  before.set("action", action);
  before.set("reason", dismissDialog.querySelector("input").value);
  const response = await post(form.dataset.actUrl, before).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) {
    const fallback = response ? answeredWith(response.status) : TEXTS.unreachable;
    toast(answer?.error ?? fallback);
    return false;
  }
  // Showing this answer would wipe out what was typed meanwhile, so ask again with that included.
  if (editCount !== editCountAtStart && !fields) return request(action);
  showAnswer(answer);
  autosave.changed();
  forgetUndo();
  if (answer.done) {
    const undo = () => act(answer.undo || "refresh", before);
    lastUndo = { undo, toast: toast(answer.done, undo) };
  }
  return true;
}

/** Puts the server's new form on the page, and keeps the focus, the caret, the scroll and what was open. */
function showAnswer({ html, texts, focus }) {
  const active = document.activeElement;
  const caret = active.selectionStart == null ? null : [active.selectionStart, active.selectionEnd];
  const slotId = active.closest(".slot")?.id;
  const expanded = [...form.querySelectorAll(".expanded")].map((row) => row.dataset.pointer);
  const unfolded = form.querySelector("#folded").open;
  const showsMessages = form.querySelector("#messages")?.open;
  const scroll = sheet.scrollTop;
  for (const [name, text] of Object.entries(texts)) retype(form.elements[name], text);
  for (const slot of form.querySelectorAll(".slot")) {
    slot.replaceChildren();
    slot.style.minHeight = "";
  }
  htmx.swap(form, html, { swapStyle: "none" });
  for (const row of form.querySelectorAll(".parameter")) {
    if (expanded.includes(row.dataset.pointer)) expand(row, true);
  }
  form.querySelector("#folded").open = unfolded;
  if (showsMessages) form.querySelector("#messages")?.setAttribute("open", "");
  forgetCall();
  formReplaced();
  autosave.lockIfReadOnly();
  sheet.scrollTop = scroll;
  if (focus) {
    const [name, start, end] = focus;
    return select(form.elements[name], start, end);
  }
  const sameElement = document.getElementById(active.id);
  (sameElement ?? nearestField(slotId))?.focus({ preventScroll: true });
  if (sameElement && caret) sameElement.setSelectionRange(...caret);
}

/** The field to focus when the button that had the focus is gone. */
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

on("click", "[data-action]", (button) => act(button.dataset.action));
on("click", "[data-show-field]", (button) => {
  showEditPane();
  const field = form.elements[button.dataset.showField] ?? document.querySelector("#view-json");
  const row = field.closest(".parameter");
  if (row) expand(row, true);
  autosave.lockIfReadOnly();
  field.focus();
});
on("click", "[data-dismiss]", (button) => {
  dismissDialog.dataset.key = button.dataset.dismiss;
  dismissDialog.showModal();
  dismissDialog.querySelector("input").select();
});
dismissDialog.addEventListener("submit", () => act(`dismiss:${dismissDialog.dataset.key}`));
offerSampleResult(act);
on("htmx:afterRequest", "#add-request", (requestForm, event) => {
  if (event.detail.xhr.status !== 204) return;
  requestForm.reset();
  recheck();
});
on("change", "[data-refresh]", () => act("refresh"));
on("click", "[data-expand]", (button) => {
  const row = button.closest(".parameter");
  const opens = button.ariaExpanded !== "true";
  expand(row, opens);
  autosave.lockIfReadOnly();
  if (opens) underlineAll();
  else if (hasEditedValues(row)) act("refresh");
});

on("input", ".json > textarea", (field) => {
  try {
    JSON.parse(field.value);
    form.elements[`${field.name}.valid`].value = field.value;
  } catch {
    // The JSON is half-written, so the last valid text stays.
  }
});

// Right after a button has changed the form, Ctrl+Z undoes that change.
document.addEventListener("keydown", (event) => {
  if (!lastUndo || event.code !== "KeyZ" || event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
  if (event.target.matches("input, textarea") && !form.contains(event.target)) return;
  event.preventDefault();
  lastUndo.undo();
});

function prepareOpenTool() {
  makeRoomForOffers();
  form.querySelector("#folded").open = form.querySelector("#folded .hint.error") !== null;
  if (!form.elements.name.value) form.elements.name.focus();
  showHintFromAddress();
}

const autosave = new Autosave(form, { restore: restoreDraft, showMerged, isDeleted });
followOtherPages(autosave);
switchInPlace(autosave, enqueue, () => {
  forgetUndo();
  showEditPane();
  formReplaced();
  followOpenTool();
  sheet.scrollTop = 0;
  const isInSidebar = document.activeElement.closest(".sidebar")?.checkVisibility();
  if (!isInSidebar) {
    const field = form.elements.tool ?? form.elements.description;
    field.focus({ preventScroll: true });
    field.setSelectionRange(field.value.length, field.value.length);
  }
  autosave.start();
  prepareOpenTool();
});
prepareOpenTool();
