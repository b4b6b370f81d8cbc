// Keeps the open tool in step with what other tabs and people do to it.
import { get } from "./page.js";

const form = document.querySelector("#tool-form");
const deletedNotice = () => document.querySelector("#deleted-notice");

export const isDeleted = () => !deletedNotice().hidden;

export function followOtherPages(autosave) {
  form.addEventListener("saved", ({ detail }) => (deletedNotice().hidden = !detail.answer.deleted));

  // Coming back to this tab is when it is most likely to be out of date.
  async function look() {
    if (document.hidden || !autosave.isSaved) return;
    const url = form.dataset.stateUrl;
    const response = await get(url).catch(() => null);
    const state = response?.ok ? await response.json().catch(() => null) : null;
    if (!state || url !== form.dataset.stateUrl || !autosave.isSaved) return;
    deletedNotice().hidden = !state.deleted;
    autosave.showSaved();
    if (state.revision <= Number(form.elements.revision.value)) return;
    // The answer to a save of the unchanged form is the newer version.
    autosave.changed();
    autosave.flush();
  }
  window.addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
}

/** A merge may renumber the rows. The focused field takes its new id, by which it is found again after the swap. */
export function followFocusedRow(newKeys) {
  const field = document.activeElement;
  const [, key, name] = field.id.match(/^f-(p\d+)\.(.+)$/) ?? [];
  if (key) field.id = `f-${newKeys[key]}.${name}`;
}
