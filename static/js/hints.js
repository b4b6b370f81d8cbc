// Shows arriving hints: underlines their words, and keeps the field being typed in where it is.
import { underline } from "./fields.js";
import { on, select } from "./page.js";

const form = document.querySelector("#tool-form");
const sheet = document.querySelector(".sheet");
const showAdvice = document.querySelector("#show-advice");
const ADVICE_KEY = "toolbrief:advice";

export function underlineAll() {
  const marks = Map.groupBy(
    [...form.querySelectorAll(showAdvice.checked ? ".hint:not(.dismissed)" : ".hint:not(.folded)")].flatMap(({ dataset }) =>
      JSON.parse(dataset.marks).map(([name, start, end]) => ({ name, start, end, severity: dataset.severity })),
    ),
    (mark) => mark.name,
  );
  for (const field of form.querySelectorAll(".field > textarea")) underline(field, marks.get(field.name) ?? []);
}

/** Call before hints are swapped in; call what it returns afterwards. */
export function holdStill() {
  const field = form.contains(document.activeElement) ? document.activeElement : null;
  const top = field?.getBoundingClientRect().top;
  const slots = [...form.querySelectorAll(".slot")];
  // Scrolling can make up for hints that appear above the field, but not always for ones that go.
  const isAbove = (slot) => field && slot.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING;
  const heights = slots.map((slot) => (isAbove(slot) ? `${slot.getBoundingClientRect().height}px` : ""));
  slots.forEach((slot, index) => (slot.style.minHeight = heights[index]));
  return () => {
    for (const slot of slots) slot.style.minHeight = "";
    const wanted = () => sheet.scrollTop + field.getBoundingClientRect().top - top;
    if (!field?.isConnected) return;
    if (wanted() < 0) slots.forEach((slot, index) => (slot.style.minHeight = heights[index]));
    sheet.scrollTop = wanted();
  };
}

function locate(hint) {
  const [mark] = JSON.parse(hint.dataset.marks);
  const field = mark && form.elements[mark[0]];
  if (!field) return;
  const row = field.closest(".spare")?.closest(".parameter");
  if (row && !row.classList.contains("expanded")) row.querySelector("[data-expand]").click();
  select(field, mark[1], mark[2]);
  field.previousElementSibling?.querySelector("mark")?.scrollIntoView({ block: "nearest" });
}

on("click", "[data-locate]", (button) => locate(button.closest(".hint")));

function unfoldAdvice(shown) {
  showAdvice.checked = shown;
  sheet.classList.toggle("with-advice", shown);
  underlineAll();
}

showAdvice.addEventListener("change", () => {
  unfoldAdvice(showAdvice.checked);
  sessionStorage.setItem(ADVICE_KEY, showAdvice.checked ? "shown" : "");
});

function visit(hint) {
  if (hint.matches(".folded")) unfoldAdvice(true);
  hint.closest("details")?.setAttribute("open", "");
  hint.scrollIntoView({ block: "center" });
  hint.querySelector("[data-locate]").focus({ preventScroll: true });
}

const openHints = () => [...form.querySelectorAll(".hint:not(.folded)")];

/** Goes to the next hint on this page; false if the walk must go on to another tool. */
function step(backwards) {
  const here = form.contains(lastFocused) ? (lastFocused.closest(".hint") ?? lastFocused) : form;
  const side = backwards ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  const next = openHints().filter((hint) => here.compareDocumentPosition(hint) & side).at(backwards ? -1 : 0);
  if (next) visit(next);
  return Boolean(next);
}

let lastFocused = null;
form.addEventListener("focusin", (event) => (lastFocused = event.target));
document.querySelector("#next-hint").addEventListener("click", (event) => {
  if (!step("back" in event.currentTarget.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
});

/** Shows what the address asks for: the first or last hint, or one rule's. */
export function arrive() {
  unfoldAdvice(sessionStorage.getItem(ADVICE_KEY) === "shown");
  const wanted = location.hash.slice(1);
  const byRule = [...form.querySelectorAll(".hint")].find((hint) => `rule-${hint.dataset.rule}` === wanted);
  const hint = byRule ?? { "first-hint": openHints()[0], "last-hint": openHints().at(-1) }[wanted];
  if (hint instanceof Element) visit(hint);
}
