// The forms of threads, and the release note. The tab keeps what is typed until it is sent, so a reload loses nothing.
import { get, on } from "./page.js";

const FORMS_IN_PAGE = ".thread form, form#release";
const FORMS = `.new-thread, ${FORMS_IN_PAGE}`;
// The buttons whose form is being fetched to hold a kept comment.
const reopening = new WeakSet();

const keyOf = (url) => `toolbrief-unsent:${document.body.dataset.user}:${url}`;
const urlOf = (form) => form.getAttribute("hx-post");
const textBoxOf = (form) => form.querySelector("[name=body], [name=note]");

function unsentAt(url) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(url)));
  } catch {
    return null;
  }
}

function store(url, unsent) {
  try {
    if (unsent) sessionStorage.setItem(keyOf(url), JSON.stringify(unsent));
    else sessionStorage.removeItem(keyOf(url));
  } catch {
    // Storage is full or forbidden. The text is still in its form.
  }
}

/** Each field's option holds its text, and in `typed` the wording that has been written for it. */
function wordingsOf(form) {
  const edited = [...form.elements.at.options].filter(({ dataset }) => "typed" in dataset);
  return edited.map(({ value, dataset }) => ({ at: value, text: dataset.text, typed: dataset.typed }));
}

function keep(form) {
  const { at, suggest } = form.elements;
  const body = textBoxOf(form).value;
  const unsent = { body, at: at?.value, suggest: suggest?.checked, wordings: at ? wordingsOf(form) : [] };
  store(urlOf(form), unsent.body || unsent.wordings.length ? unsent : null);
}

function showChosenField(form) {
  const { at, quoted, suggested, suggest } = form.elements;
  const { text = "", typed } = at.selectedOptions[0].dataset;
  quoted.value = text;
  suggested.value = typed ?? text;
  suggest.disabled = !at.value;
}

/** A field that has gone since the comment was begun gets its option back. */
function optionFor(choice, pointer) {
  return [...choice.options].find(({ value }) => value === pointer) ?? choice.appendChild(new Option(pointer, pointer));
}

function fill(form, unsent) {
  const { at, suggest } = form.elements;
  textBoxOf(form).value = unsent.body;
  if (!at) return;
  // Suggested wording keeps the text that it was written for, so it cannot overwrite newer text unnoticed.
  for (const { at: pointer, text, typed } of unsent.wordings) {
    Object.assign(optionFor(at, pointer).dataset, { text, typed });
  }
  optionFor(at, unsent.at).selected = true;
  suggest.checked = unsent.suggest;
  showChosenField(form);
}

function reveal(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

const hasForm = (button) => button.previousElementSibling?.matches(".new-thread");

async function reopenForm(button, unsent) {
  reopening.add(button);
  const response = await get(button.getAttribute("hx-get")).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  reopening.delete(button);
  if (!html || hasForm(button)) return;
  const form = new DOMParser().parseFromString(html, "text/html").querySelector("form");
  form.elements.body.autofocus = false;
  button.before(form);
  htmx.process(form);
  fill(form, unsent);
  reveal(form);
}

export function restoreUnsent() {
  for (const form of document.querySelectorAll(FORMS_IN_PAGE)) {
    const unsent = unsentAt(urlOf(form));
    if (!unsent || textBoxOf(form).value) continue;
    fill(form, unsent);
    reveal(form);
  }
  for (const button of document.querySelectorAll("[data-comment]")) {
    const unsent = unsentAt(button.getAttribute("hx-get"));
    if (unsent && !hasForm(button) && !reopening.has(button)) reopenForm(button, unsent);
  }
}

// This also fires for the body, once the page has loaded.
on("htmx:load", "body, .thread, :has(.thread, [data-comment])", restoreUnsent);

on("input", FORMS, (form, { target }) => {
  if (target.name === "at") showChosenField(form);
  if (target.name === "suggested") {
    const { dataset } = form.elements.at.selectedOptions[0];
    if (target.value === dataset.text) delete dataset.typed;
    else dataset.typed = target.value;
  }
  keep(form);
});

// A thread is about one field. Wording that was written for another comes back in a new form.
on("htmx:beforeOnLoad", FORMS, (form, { detail: { xhr } }) => {
  if (xhr.status !== 200) return;
  const { at } = form.elements;
  const wordings = at ? wordingsOf(form).filter((wording) => wording.at !== at.value) : [];
  store(urlOf(form), wordings.length ? { body: "", at: wordings[0].at, suggest: true, wordings } : null);
});

on("click", "[data-remove-form]", ({ form }) => {
  const opener = form.nextElementSibling;
  store(urlOf(form), null);
  form.remove();
  opener?.focus();
});

// A request for changes needs its reason.
on("click", ".card [name=decision][value=changes]", (button) => {
  const card = button.closest(".card");
  if (!card.querySelector(".new-thread")) card.querySelector("[data-comment]")?.click();
});

// A link from the inbox may lead to a thread that is resolved, and so folded.
const linked = /^#thread-\d+$/.test(location.hash) && document.querySelector(location.hash);
if (linked) reveal(linked);
