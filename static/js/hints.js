// Shows arriving hints: underlines their words, and keeps the field being typed in where it is.
import { underline } from "./fields.js";
import { on, select } from "./page.js";

const form = document.querySelector("#tool-form");
const sheet = document.querySelector(".sheet");

export function underlineAll() {
  const marks = Map.groupBy(
    [...form.querySelectorAll("[data-marks]")].flatMap(({ dataset }) =>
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

export function locate(hint) {
  const [mark] = JSON.parse(hint.dataset.marks);
  const field = mark && form.elements[mark[0]];
  if (!field) return;
  const row = field.closest(".spare")?.closest(".parameter");
  if (row && !row.classList.contains("expanded")) row.querySelector("[data-expand]").click();
  select(field, mark[1], mark[2]);
  field.previousElementSibling?.querySelector("mark")?.scrollIntoView({ block: "nearest" });
}

on("click", "[data-locate]", (button) => locate(button.closest(".hint")));
