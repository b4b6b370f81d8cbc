// Says that a request is taking a while, or that it has failed. A form that saves itself reports on its own.
import { answeredWith, csrfToken, on, TEXTS, toast } from "./page.js";

const busy = document.querySelector("#busy");
const pending = new Set();

function showBusy(request, isBusy) {
  if (isBusy) pending.add(request);
  else pending.delete(request);
  busy.hidden = !pending.size;
}

export function whileBusy(promise) {
  showBusy(promise, true);
  return promise.finally(() => showBusy(promise, false));
}

// Every form is sent with the current token, so that it still works after a sign-in in another tab.
document.addEventListener(
  "submit",
  (event) => {
    for (const input of event.target.querySelectorAll("[name=csrfmiddlewaretoken]")) input.value = csrfToken();
  },
  { capture: true },
);
on("htmx:configRequest", "*", (element, { detail }) => {
  if (detail.verb === "post") detail.parameters.csrfmiddlewaretoken = csrfToken();
});

on("htmx:beforeSend", "*", (element, { detail: { xhr } }) => {
  if (element.matches("[data-quiet], [data-save-url]")) return;
  showBusy(xhr, true);
  // After a redirect the wait goes on, until the next page is here.
  xhr.addEventListener("loadend", () => showBusy(xhr, Boolean(xhr.getResponseHeader("HX-Redirect"))));
});
window.navigation?.addEventListener("navigate", ({ destination, downloadRequest }) => {
  const isFile = downloadRequest !== null || /\/(api|download)\/|\/export\/[\w-]+\//.test(destination.url);
  const staysHere = destination.sameDocument || isFile;
  if (!staysHere) showBusy(window, true);
});
window.navigation?.addEventListener("navigateerror", () => showBusy(window, false));
window.addEventListener("pageshow", () => {
  pending.clear();
  showBusy(window, false);
});

on("htmx:sendError", "*", (element) => {
  if (!element.matches("[data-save-url]")) toast(`${TEXTS.unreachable} ${TEXTS.stillHere}`);
});
on("htmx:afterRequest", "*", (element, { detail: { xhr } }) => {
  if (xhr.status < 400 || element.matches("[data-save-url]")) return;
  const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
  if (isJson) toast(JSON.parse(xhr.responseText).error.replaceAll("`", ""));
  // A 422 in HTML has been swapped into the page, where it explains itself.
  else if (xhr.status !== 422) toast(`${answeredWith(xhr.status)} ${TEXTS.stillHere}`);
});
