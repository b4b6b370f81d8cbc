// Behaviour that every page shares.
import "./lists.js";
import "./paste.js";
import "./reorder.js";
import "./threads.js";
import { on, toast, UNREACHABLE } from "./page.js";

on("click", "[data-close-toast]", (button) => button.closest(".toast").remove());

on("click", "[data-copy-url]", async (button) => {
  try {
    const response = await fetch(button.dataset.copyUrl);
    if (!response.ok) return location.reload();
    await navigator.clipboard.writeText(await response.text());
    toast("Copied.");
  } catch {
    toast("That could not be copied. Use Download instead.");
  }
});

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
on("click", "[data-copy]", async (button) => {
  const source = button.previousElementSibling;
  getSelection().selectAllChildren(source);
  // Over plain HTTP there is no clipboard; the text is then left selected.
  if (await navigator.clipboard?.writeText(source.textContent).then(() => true, () => false)) toast("Copied.");
});
on("click", "[data-close-dialog]", (button) => button.closest("dialog").close());

// F8 goes to the next hint, and Shift+F8 to the one before.
document.addEventListener("keydown", (event) => {
  const link = document.querySelector("#next-hint");
  if (event.key !== "F8" || !link || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  link.toggleAttribute("data-back", event.shiftKey);
  link.href = link.href.replace("&back", "") + (event.shiftKey ? "&back" : "");
  link.click();
});

// A form that saves itself reports its own failures.
on("htmx:sendError", "*", (element) => {
  if (!element.matches("[data-save-url]")) toast(`${UNREACHABLE} Your text is still here.`);
});
on("htmx:afterRequest", "*", (element, { detail: { xhr } }) => {
  if (xhr.status < 400 || element.matches("[data-save-url]")) return;
  if (xhr.getResponseHeader("Content-Type")?.includes("json")) toast(JSON.parse(xhr.responseText).error.replaceAll("`", ""));
  else if (xhr.status !== 422) toast(`The server answered ${xhr.status}. Your text is still here.`);
});

document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
for (const notice of document.querySelectorAll(".toast:not(:has(form))")) setTimeout(() => notice.remove(), 8000);
