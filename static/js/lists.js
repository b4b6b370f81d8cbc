// Filtering and sorting the lists of tools.
import { on } from "./page.js";

const itemsOf = (input) => [...document.querySelectorAll(input.dataset.filter)];

on("input", "[data-filter]", (input) => {
  const words = input.value.toLowerCase().split(/\s+/);
  const items = itemsOf(input);
  for (const item of items) {
    const text = item.textContent.toLowerCase();
    item.hidden = !words.every((word) => text.includes(word));
  }
  document.querySelector("[data-no-match]").hidden = items.some((item) => !item.hidden);
});

on("keydown", "[data-filter]", (input, event) => {
  if (event.key !== "Enter") return;
  const first = itemsOf(input).find((item) => !item.hidden);
  (first?.querySelector("a") ?? first)?.click();
});

on("click", "[data-sort]", (button) => {
  const table = button.closest("table");
  const header = button.closest("th");
  const key = button.dataset.sort;
  const sorted = key !== "position";
  const descending = sorted && (header.ariaSort ? header.ariaSort === "ascending" : "descending" in button.dataset);
  const collator = new Intl.Collator(undefined, { numeric: true });
  const rows = [...table.tBodies[0].rows];
  rows.sort((one, other) => (descending ? -1 : 1) * collator.compare(one.dataset[key], other.dataset[key]));
  table.tBodies[0].append(...rows);
  for (const cell of table.tHead.rows[0].cells) cell.ariaSort = null;
  if (sorted) header.ariaSort = descending ? "descending" : "ascending";
  table.toggleAttribute("data-sorted", sorted);
});
