// The import box: files, drops, and showing where a problem is.
import { on, select } from "./page.js";

const box = document.querySelector("[data-paste]");
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

if (box) {
  const { file, text } = box.elements;
  file.addEventListener("change", () => box.requestSubmit());
  box.addEventListener("htmx:confirm", (event) => {
    const content = file.files[0] ?? new Blob([text.value]);
    if (content.size <= box.dataset.mostBytes) return;
    event.preventDefault();
    file.value = "";
    box.querySelector("#paste-answer").replaceChildren(
      Object.assign(document.createElement("p"), { className: "notice error", textContent: box.dataset.tooLarge }),
    );
  });
  // Otherwise a rejected file would be sent again in place of the text in the box.
  box.addEventListener("htmx:afterRequest", () => (file.value = ""));
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.requestSubmit();
  });

  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    box.classList.add("over");
  });
  document.addEventListener("dragleave", () => box.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!carriesFiles(event) || !box.isConnected) return;
    event.preventDefault();
    box.classList.remove("over");
    if (box.closest("[data-step][hidden]")) return;
    file.files = event.dataTransfer.files;
    box.requestSubmit();
  });

  on("click", "[data-show-offset]", (button) => {
    const offset = Number(button.dataset.showOffset);
    // Focusing scrolls to the caret, but not to a selection.
    select(text, offset, offset);
    text.blur();
    select(text, offset, offset + 1);
  });
}
