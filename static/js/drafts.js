// A copy of an unsaved form in this browser, for when the page closes before the server has it.

const keyOf = (form, page = form.elements.page.value) => `toolbrief:${form.dataset.saveUrl}:${page}`;

export function keepDraft(form, fields) {
  try {
    localStorage.setItem(keyOf(form), new URLSearchParams(fields));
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

/** The fields that an earlier page left unsaved, if any. */
export function leftDraft(form) {
  try {
    const key = Object.keys(localStorage).find((name) => name.startsWith(keyOf(form, "")));
    return key ? new URLSearchParams(localStorage.getItem(key)) : null;
  } catch {
    return null;
  }
}
