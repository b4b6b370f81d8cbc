// Filtering a list whose items are all on the page.
import { on } from "./page.js";

on("input", "[data-filter]", (input) => {
  const words = input.value.toLowerCase().split(/\s+/);
  const items = [...document.querySelectorAll(input.dataset.filter)];
  for (const item of items) {
    const text = item.textContent.toLowerCase();
    item.hidden = !words.every((word) => text.includes(word));
  }
  document.querySelector("[data-no-match]").hidden = items.some((item) => !item.hidden);
});
