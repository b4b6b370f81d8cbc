// Keeps the offers to update mentions current. They follow what is saved, so they cost a keystroke nothing.
import { answeredWith, get, on, post, TEXTS, toast } from "./page.js";

const form = document.querySelector("#tool-form");
const offers = () => document.querySelector("#rename-offers");
let savedNames = null;
let requestCount = 0;

/** Shows the answer to a request, unless a later one was sent or another tool was opened meanwhile. */
async function show(request) {
  const number = ++requestCount;
  const shown = offers();
  const response = await request;
  if (!response.ok || response.redirected) throw new Error(answeredWith(response.status));
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#rename-offers");
  if (number !== requestCount || fresh.innerHTML === shown.innerHTML) return;
  shown.replaceChildren(...fresh.childNodes);
  makeRoomForOffers();
  // A new offer must not cover the name that is being typed.
  if (document.activeElement.matches("#tool-form [name$=name]")) {
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
}

/** Tells the stylesheet how high the offers are, to keep toasts and the focused field clear of them. */
export function makeRoomForOffers() {
  document.body.style.setProperty("--offers-height", `${offers().offsetHeight}px`);
}

form.addEventListener("saved", () => {
  // Typing in a description renames nothing, and can only change an offer that is already shown.
  const fields = [...new FormData(form)].filter(([name]) => !/description$|^revision$/.test(name));
  const names = JSON.stringify(fields);
  if (names === savedNames && !offers().children.length) return;
  savedNames = names;
  show(get(offers().dataset.url)).catch(() => (savedNames = null));
});

on("click", "[data-decline-rename]", async (button) => {
  try {
    await show(post(`${offers().dataset.url}?${button.dataset.declineRename}`));
    (offers().querySelector("a") ?? form.elements.name).focus({ preventScroll: true });
  } catch (error) {
    toast(error instanceof TypeError ? TEXTS.unreachable : error.message);
  }
});
