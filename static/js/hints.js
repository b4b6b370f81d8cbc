// Shows arriving hints: underlines their words, and keeps the field being typed in where it is.
import { underline } from "./fields.js";
import { on, select } from "./page.js";

const form = document.querySelector("#tool-form");
const sheet = document.querySelector(".sheet");
const showInfo = document.querySelector("#show-info");
const INFO_KEY = "toolbrief:info";
let lastFocused = null;

export function underlineAll() {
  const shownHints = form.querySelectorAll(showInfo.checked ? ".hint:not(.dismissed)" : ".hint:not(.folded)");
  const marks = [];
  for (const { dataset } of shownHints) {
    for (const [name, start, end] of JSON.parse(dataset.marks)) {
      marks.push({ name, start, end, severity: dataset.severity });
    }
  }
  const marksByField = Map.groupBy(marks, (mark) => mark.name);
  for (const field of form.querySelectorAll(".field > textarea")) underline(field, marksByField.get(field.name) ?? []);
}

/** Keeps the focused field still on screen. Call it before hints are swapped in, and call its result afterwards. */
export function keepFieldInPlace() {
  const field = form.contains(document.activeElement) ? document.activeElement : null;
  const top = field?.getBoundingClientRect().top;
  const slots = [...form.querySelectorAll(".slot")];
  const isAbove = (slot) => field && slot.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING;
  const heights = slots.map((slot) => (isAbove(slot) ? `${slot.getBoundingClientRect().height}px` : ""));
  const keepHeights = () => slots.forEach((slot, index) => (slot.style.minHeight = heights[index]));
  const neededScroll = () => sheet.scrollTop + field.getBoundingClientRect().top - top;
  keepHeights();
  return () => {
    for (const slot of slots) slot.style.minHeight = "";
    if (!field?.isConnected) return;
    // Scrolling makes up for hints that appear above the field. When hints go, there may be no room to scroll back.
    if (neededScroll() < 0) keepHeights();
    sheet.scrollTop = neededScroll();
  };
}

/** Selects the words that a hint is about. */
function locate(hint) {
  const [mark] = JSON.parse(hint.dataset.marks);
  if (!mark) return;
  const [name, start, end] = mark;
  // A closed row hides the fields of its values, or does not have them yet.
  const opener = document.getElementById(`open-${name.split(".")[0]}`);
  if (opener?.ariaExpanded === "false" && !form.elements[name]?.checkVisibility()) opener.click();
  const field = form.elements[name];
  if (!field) return;
  select(field, start, end);
  field.previousElementSibling?.querySelector("mark")?.scrollIntoView({ block: "nearest" });
}

on("click", "[data-locate]", (button) => locate(button.closest(".hint")));

function setInfoShown(shown) {
  showInfo.checked = shown;
  sheet.classList.toggle("with-info", shown);
  underlineAll();
}

showInfo.addEventListener("change", () => {
  setInfoShown(showInfo.checked);
  sessionStorage.setItem(INFO_KEY, showInfo.checked ? "shown" : "");
});

/** With the field or row above it, which it is about. */
function isInSight(hint) {
  const { top, bottom } = sheet.getBoundingClientRect();
  const subject = hint.closest(".parameter, .group") ?? hint;
  return subject.getBoundingClientRect().top >= top && hint.getBoundingClientRect().bottom <= bottom;
}

/** Where a hint only asks for a parameter's text, the person can start typing at once. */
function emptyFieldOf(hint) {
  if (hint.dataset.rule !== "parameter-undescribed") return null;
  return hint.closest(".parameter")?.querySelector(":scope > .parameter-head > .about > textarea");
}

function focusHint(hint) {
  if (hint.matches(".folded")) setInfoShown(true);
  hint.closest("details")?.setAttribute("open", "");
  // Scrolling for a hint that is in sight would move "Next hint" from under the pointer.
  if (!isInSight(hint)) {
    hint.scrollIntoView({ block: "center" });
  }
  (emptyFieldOf(hint) ?? hint.querySelector("[data-locate]")).focus({ preventScroll: true });
  lastFocused = hint;
}

const openHints = () => [...form.querySelectorAll(".hint:not(.folded)")];

/** Goes to the next hint on this page. Returns false if there is none, so that the link leads to another tool. */
function focusNextHint(backwards) {
  const here = form.contains(lastFocused) ? (lastFocused.closest(".hint") ?? lastFocused) : form;
  const side = backwards ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  const next = openHints().filter((hint) => here.compareDocumentPosition(hint) & side).at(backwards ? -1 : 0);
  if (next) focusHint(next);
  return Boolean(next);
}

form.addEventListener("focusin", (event) => (lastFocused = event.target));
document.querySelector("#next-hint").addEventListener("click", (event) => {
  if (!focusNextHint("back" in event.currentTarget.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
});

/** Shows what the address asks for: the first or last hint, or one rule's. */
export function showHintFromAddress() {
  setInfoShown(sessionStorage.getItem(INFO_KEY) === "shown");
  const wanted = location.hash.slice(1);
  const byRule = [...form.querySelectorAll(".hint")].find((hint) => `rule-${hint.dataset.rule}` === wanted);
  const hint = byRule ?? { "first-hint": openHints()[0], "last-hint": openHints().at(-1) }[wanted];
  if (hint instanceof Element) focusHint(hint);
}
