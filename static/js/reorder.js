// Reordering a catalog's tools by dragging, or with the arrow keys.
import { on, post, toast } from "./page.js";

const GRIP = "[data-reorderable] td.grip button";
let dragged = null;
let storing = Promise.resolve();

function store(row) {
  const after = row.previousElementSibling?.dataset.id ?? 0;
  [...row.parentElement.rows].forEach((other, index) => (other.dataset.position = index + 1));
  // One at a time, so that moves are stored in the order they were made.
  storing = storing.then(async () => {
    const response = await post(`${row.dataset.url}move/`, { after }, { keepalive: true }).catch(() => null);
    if (!response?.ok) toast("The new order was not saved. Reload to see the stored one.");
  });
}

on("dragstart", GRIP, (grip, event) => {
  dragged = grip.closest("tr");
  event.dataTransfer.setDragImage(dragged, 12, 16);
  dragged.classList.add("dragged");
});

on("dragover", "[data-reorderable] tbody tr", (row, event) => {
  if (!dragged) return;
  event.preventDefault();
  if (row !== dragged) row[row.rowIndex > dragged.rowIndex ? "after" : "before"](dragged);
});

on("dragend", GRIP, () => {
  dragged.classList.remove("dragged");
  store(dragged);
  dragged = null;
});

on("keydown", GRIP, (grip, event) => {
  const row = grip.closest("tr");
  if (event.key === "ArrowUp" && row.previousElementSibling) row.after(row.previousElementSibling);
  else if (event.key === "ArrowDown" && row.nextElementSibling) row.before(row.nextElementSibling);
  else return;
  event.preventDefault();
  store(row);
});
