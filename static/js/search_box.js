// Ctrl+K: find any tool, page or action, and go there.
import { get, on, TEXTS } from "./page.js";

const dialog = document.querySelector("#search-box");
const input = dialog?.querySelector("[role=combobox]");
const list = dialog?.querySelector("[role=listbox]");
let searchController = null;
let searchDone = Promise.resolve();

function open(event) {
  if (!dialog || document.querySelector("dialog[open]:not(#search-box)")) return;
  event.preventDefault();
  document.querySelector(".menu[open]")?.removeAttribute("open");
  if (!dialog.open) dialog.showModal();
  input.select();
  searchDone = search();
}

async function search() {
  searchController?.abort();
  searchController = new AbortController();
  const { signal } = searchController;
  try {
    const query = encodeURIComponent(input.value.toWellFormed());
    const response = await get(`${dialog.dataset.url}&q=${query}`, { signal });
    if (response.ok) show(await response.text(), TEXTS.nothingMatches);
    else show("", (await response.json()).error);
  } catch {
    if (!signal.aborted) show("", TEXTS.unreachable);
  }
}

function show(html, emptyText) {
  list.innerHTML = html;
  list.hidden = !list.firstElementChild;
  input.ariaExpanded = !list.hidden;
  dialog.querySelector("[role=status]").textContent = list.hidden ? emptyText : TEXTS.searchKeys;
  choose(list.firstElementChild);
}

const chosen = () => list.querySelector("[aria-selected=true]");

function choose(option) {
  for (const item of list.children) item.ariaSelected = item === option;
  input.setAttribute("aria-activedescendant", option?.id ?? "");
  option?.scrollIntoView({ block: "nearest" });
}

document.querySelector("#open-search")?.addEventListener("click", open);
document.addEventListener("keydown", (event) => {
  if (event.code === "KeyK" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey) open(event);
});
on("input", "#search-box", () => (searchDone = search()));
on("click", "#search-box", (_, event) => {
  if (event.target === dialog || event.target.closest("[role=option]")) dialog.close();
});
on("keydown", "#search-box", async (_, event) => {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  // A quick typist presses Enter before the matches for the last letter have come.
  await searchDone;
  if (event.key === "Enter") chosen()?.click();
  else if (event.key === "ArrowDown") choose(chosen()?.nextElementSibling ?? list.firstElementChild);
  else choose(chosen()?.previousElementSibling ?? list.lastElementChild);
});

if (dialog && /Mac|iP/.test(navigator.platform)) document.querySelector("#open-search kbd").textContent = "⌘K";
