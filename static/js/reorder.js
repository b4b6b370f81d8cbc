// Reordering a catalog's tools by dragging, or with the arrow keys.
import { on, post, TEXTS, toast } from "./page.js";

const GRIP = "#tools td.grip button";
let dragged = null;
let saving = Promise.resolve();

function savePosition(row) {
  const after = row.previousElementSibling?.dataset.id ?? row.parentElement.dataset.after;
  // One at a time, so that moves are stored in the order they were made.
  saving = saving.then(async () => {
    const response = await post(`${row.dataset.url}move/`, { after }, { keepalive: true }).catch(() => null);
    if (!response?.ok) toast(TEXTS.orderNotSaved);
  });
}

on("dragstart", GRIP, (grip, event) => {
  dragged = grip.closest("tr");
  event.dataTransfer.setDragImage(dragged, 12, 16);
  dragged.classList.add("dragged");
});

on("dragover", "#tools tbody tr", (row, event) => {
  if (!dragged) return;
  event.preventDefault();
  if (row === dragged) return;
  if (row.rowIndex > dragged.rowIndex) row.after(dragged);
  else row.before(dragged);
});

on("dragend", GRIP, () => {
  dragged.classList.remove("dragged");
  savePosition(dragged);
  dragged = null;
});

on("keydown", GRIP, (grip, event) => {
  const row = grip.closest("tr");
  if (event.key === "ArrowUp" && row.previousElementSibling) row.after(row.previousElementSibling);
  else if (event.key === "ArrowDown" && row.nextElementSibling) row.before(row.nextElementSibling);
  else return;
  event.preventDefault();
  savePosition(row);
});
