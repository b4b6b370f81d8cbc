// Picking an OpenAPI document's operations: ticking a whole tag, filtering, and the running totals.
import { on } from "./page.js";

const number = new Intl.NumberFormat(document.documentElement.lang).format;
const boxesIn = (scope) => [...scope.querySelectorAll("[name=pick]")];
const shownIn = (scope) => boxesIn(scope).filter((box) => !box.parentElement.hidden);
const ticked = (boxes) => boxes.filter((box) => box.checked);
const tokensOf = (boxes) => boxes.reduce((sum, box) => sum + Number(box.dataset.tokens), 0);

function addUp(form) {
  for (const group of form.querySelectorAll("[data-group]")) {
    const [all, shown] = [boxesIn(group), shownIn(group)];
    const groupBox = group.querySelector("input");
    groupBox.checked = ticked(shown).length === shown.length;
    groupBox.indeterminate = !groupBox.checked && ticked(shown).length > 0;
    group.querySelector("[data-picked]").textContent = `${number(ticked(all).length)} / ${number(all.length)}`;
    // An unticked tag shows what it would cost.
    const sum = group.querySelector("[data-sum]");
    sum.textContent = number(tokensOf(ticked(all).length ? ticked(all) : all));
    sum.classList.toggle("muted", !ticked(all).length);
  }
  const all = boxesIn(form);
  const figures = { picked: ticked(all).length, all: all.length, tokens: tokensOf(ticked(all)) };
  const totals = form.querySelector("[data-totals]");
  totals.textContent = totals.dataset.totals.replace(/\{(\w+)\}/g, (_, key) => number(figures[key]));
  form.querySelector("#picker-answer").replaceChildren();
}

/** While a filter is on, only the operations that it shows are ticked or unticked. */
function tick(scope, isTicked) {
  for (const box of shownIn(scope)) box.checked = isTicked;
}

on("change", ".picker [data-group] [type=checkbox]", (box) => {
  if (!box.name) tick(box.closest("[data-group]"), box.checked);
  addUp(box.form);
});

on("click", "[data-tick]", (button) => {
  tick(button.form, button.dataset.tick === "all");
  addUp(button.form);
});

// A row that is unticked stays in sight until the filter changes, so that a slip can be undone.
on("input", ".picker [type=search], [data-only-picked]", ({ form }) => {
  const words = form.querySelector("[type=search]").value.toLowerCase().split(/\s+/).filter(Boolean);
  const onlyPicked = form.querySelector("[data-only-picked]").checked;
  const isFiltered = words.length > 0 || onlyPicked;
  for (const group of form.querySelectorAll("[data-group]")) {
    for (const row of group.querySelectorAll(".operation")) {
      const text = `${group.dataset.group} ${row.textContent}`.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word)) || (onlyPicked && !row.control.checked);
    }
    group.hidden = !shownIn(group).length;
    const fold = group.querySelector("details");
    fold.wasOpen ??= fold.open;
    fold.open = isFiltered || fold.wasOpen;
    if (!isFiltered) delete fold.wasOpen;
  }
  form.querySelector("[data-no-operation]").hidden = shownIn(form).length > 0;
  addUp(form);
});

// Enter in the filter would import operations that the filter hides.
on("keydown", ".picker", (form, event) => {
  if (event.key !== "Enter") return;
  if (event.ctrlKey || event.metaKey) form.requestSubmit();
  if (event.ctrlKey || event.metaKey || event.target.type === "search") event.preventDefault();
});

on("htmx:load", ".picker", (form, event) => event.target === form && addUp(form));
for (const form of document.querySelectorAll(".picker")) addUp(form);
