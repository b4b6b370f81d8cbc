// No button acts twice: not on a double click, and not when it is pressed again while its request is under way.
import { on } from "./page.js";

// A page that is still here after this long was not replaced: its form brought a download, or was stopped.
const GIVE_UP_MS = 10000;
// What each form or button has sent and had no answer to yet.
let underWay = new WeakMap();

/** Tells a repeat from a new request, such as another button of the same form or corrected text. */
function contentOf(element, submitter) {
  if (!(element instanceof HTMLFormElement)) return "";
  const fields = [...new FormData(element, submitter)].map(([name, value]) => [name, value.name ?? value]);
  return JSON.stringify([submitter?.getAttribute("formaction"), fields]);
}

// The second click of a double click goes nowhere, even if another button has moved under the pointer.
window.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest?.("button, a[href], [type=submit]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

// This listens on the window, so that it sees only the forms that no script has taken over.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const content = contentOf(form, event.submitter);
  if (underWay.get(form) === content) return event.preventDefault();
  underWay.set(form, content);
  setTimeout(() => underWay.delete(form), GIVE_UP_MS);
});

const isPress = (event) => event?.type === "submit" || event?.type === "click";

on("htmx:confirm", "*", (element, event) => {
  const press = event.detail.triggeringEvent;
  if (!isPress(press)) return;
  if (underWay.get(element) === contentOf(element, press.submitter)) event.preventDefault();
  else underWay.delete(element);
});
on("htmx:beforeSend", "*", (element, { detail }) => {
  const press = detail.requestConfig.triggeringEvent;
  if (!isPress(press)) return;
  // A request that had to wait its turn may find its button gone.
  underWay.set(element, contentOf(element, press.submitter?.form === element ? press.submitter : null));
});
on("htmx:afterRequest", "*", (element, { detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect")) setTimeout(() => underWay.delete(element), GIVE_UP_MS);
  else underWay.delete(element);
});

// The Back button brings a page back as it was left.
window.addEventListener("pageshow", () => (underWay = new WeakMap()));
