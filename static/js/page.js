// Helpers for the other modules.

/** Interface text in the page's language, from templates/common/_script_texts.html. */
export const TEXTS = document.querySelector("#texts").dataset;
const SCRIPT_HEADERS = { "X-Requested-With": "fetch" };
const TIMEOUT_MS = 30000;
const TOAST_MS = 6000;

export const answeredWith = (status) => TEXTS.answered.replace("{status}", status);

/** Listens on the document, so that it also serves elements that arrive later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

const defaultOptions = () => ({ headers: SCRIPT_HEADERS, signal: AbortSignal.timeout(TIMEOUT_MS) });

export const get = (url, options = {}) => fetch(url, { ...defaultOptions(), ...options });

export function post(url, fields, options = {}) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", csrfToken());
  return fetch(url, { method: "POST", body, ...defaultOptions(), ...options });
}

/** Signing in changes the token, so the cookie is newer than the one that an open page was sent with. */
export function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )toolbrief_csrf=([^;]+)/);
  return cookie?.[1] ?? document.querySelector("[name=csrfmiddlewaretoken]")?.value;
}

/** Shows one message at a time. With `undo`, it stays until it is closed or replaced. */
export function toast(text, undo) {
  const element = document.querySelector("#toast").content.firstElementChild.cloneNode(true);
  element.querySelector("span").textContent = text;
  const button = element.querySelector("[data-undo]");
  if (undo) {
    button.addEventListener("click", () => {
      element.remove();
      undo();
    });
  } else {
    button.remove();
    setTimeout(() => element.remove(), TOAST_MS);
  }
  document.querySelector("#toasts").replaceChildren(element);
  return element;
}

/** The server counts code points; the browser counts UTF-16 units. */
export function toUnits(text, offset) {
  const hasSurrogates = /[\ud800-\udbff]/.test(text);
  return hasSurrogates ? [...text].slice(0, offset).join("").length : offset;
}

export function select(field, start, end) {
  field.focus();
  field.setSelectionRange?.(toUnits(field.value, start), toUnits(field.value, end));
}
