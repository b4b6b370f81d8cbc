// Behaviour that every page shares.
import "./search_box.js";
import "./lists.js";
import "./once.js";
import "./paste.js";
import "./picker.js";
import "./reorder.js";
import "./requests.js";
import "./steps.js";
import "./threads.js";
import { get, on, TEXTS, toast } from "./page.js";

const SERVER_TOAST_MS = 8000;

on("click", "[data-close-toast]", (button) => button.closest(".toast").remove());

on("click", "[data-copy-url]", async (button) => {
  try {
    const response = await get(button.dataset.copyUrl);
    if (!response.ok) return location.reload();
    await navigator.clipboard.writeText(await response.text());
    toast(TEXTS.copied);
  } catch {
    toast(TEXTS.notCopied);
  }
});

// A click outside a menu closes it, and so does Escape.
document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

on("change", "[data-submit]", (input) => input.form.requestSubmit());

on("click", "[data-choose-all]", (button) => {
  for (const radio of button.form.querySelectorAll(".versions [type=radio]")) {
    if (radio.value === button.dataset.chooseAll) radio.checked = true;
  }
});

on("click", "[data-copy]", async (button) => {
  const source = button.previousElementSibling;
  if (!source.hidden) getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent);
    toast(TEXTS.copied);
  } catch {
    // Over plain HTTP there is no clipboard. The text is shown and selected, ready to be copied by hand.
    source.hidden = false;
    getSelection().selectAllChildren(source);
  }
});

on("click", "[data-close-dialog]", (button) => button.closest("dialog").close());

// F8 goes to the next hint, and Shift+F8 to the one before.
document.addEventListener("keydown", (event) => {
  const link = document.querySelector("#next-hint");
  if (event.key !== "F8" || !link || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  const forwardUrl = link.href;
  link.toggleAttribute("data-back", event.shiftKey);
  if (event.shiftKey) link.href += "&back";
  link.click();
  link.removeAttribute("data-back");
  link.href = forwardUrl;
});

// A toast that came with the page goes by itself, unless it offers to undo something.
for (const element of document.querySelectorAll(".toast:not(:has(form))")) {
  setTimeout(() => element.remove(), SERVER_TOAST_MS);
}
