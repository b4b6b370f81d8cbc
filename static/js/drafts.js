// A copy of an unsaved form in this browser, for when the page closes before the server has it.

const { user } = document.body.dataset;
const keyOf = (form, page = form.elements.page.value) => `toolbrief:${form.dataset.saveUrl}:${page}`;

export function keepDraft(form, fields) {
  try {
    localStorage.setItem(keyOf(form), new URLSearchParams([...fields, ["user", user]]));
    return true;
  } catch {
    return false;
  }
}

export function dropDraft(form) {
  try {
    localStorage.removeItem(keyOf(form));
  } catch {
    // Storage is switched off, so nothing was kept.
  }
}

/** The fields that this person left unsaved on an earlier page, if any. */
export function findDraft(form) {
  try {
    const keys = Object.keys(localStorage).filter((name) => name.startsWith(keyOf(form, "")));
    const drafts = keys.map((key) => new URLSearchParams(localStorage.getItem(key)));
    return drafts.find((draft) => (draft.get("user") || user) === user) ?? null;
  } catch {
    return null;
  }
}
