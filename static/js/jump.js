// Ctrl+K: find any tool, page or action, and go there.
import { get, on, TEXTS } from "./page.js";

const box = document.querySelector("#jump");
const input = box?.querySelector("[role=combobox]");
const list = box?.querySelector("[role=listbox]");
let asking = null;
let answered = Promise.resolve();

function open(event) {
  if (!box || document.querySelector("dialog[open]:not(#jump)")) return;
  event.preventDefault();
  document.querySelector(".menu[open]")?.removeAttribute("open");
  if (!box.open) box.showModal();
  input.select();
  answered = ask();
}

async function ask() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  try {
    const response = await get(`${box.dataset.url}&q=${encodeURIComponent(input.value.toWellFormed())}`, { signal });
    if (response.ok) show(await response.text(), TEXTS.nothingMatches);
    else show("", (await response.json()).error);
  } catch {
    if (!signal.aborted) show("", TEXTS.unreachable);
  }
}

function show(html, ifEmpty) {
  list.innerHTML = html;
  list.hidden = !list.firstElementChild;
  input.ariaExpanded = !list.hidden;
  box.querySelector("[role=status]").textContent = list.hidden ? ifEmpty : TEXTS.jumpKeys;
  choose(list.firstElementChild);
}

const chosen = () => list.querySelector("[aria-selected=true]");

function choose(option) {
  for (const each of list.children) each.ariaSelected = each === option;
  input.setAttribute("aria-activedescendant", option?.id ?? "");
  option?.scrollIntoView({ block: "nearest" });
}

document.querySelector("#open-jump")?.addEventListener("click", open);
document.addEventListener("keydown", (event) => {
  if (event.code === "KeyK" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey) open(event);
});
on("input", "#jump", () => (answered = ask()));
on("click", "#jump", (_, event) => {
  if (event.target === box || event.target.closest("[role=option]")) box.close();
});
on("keydown", "#jump", async (_, event) => {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  // A quick typist presses Enter before the matches for the last letter have come.
  await answered;
  if (event.key === "Enter") chosen()?.click();
  else if (event.key === "ArrowDown") choose(chosen()?.nextElementSibling ?? list.firstElementChild);
  else choose(chosen()?.previousElementSibling ?? list.lastElementChild);
});

if (box && /Mac|iP/.test(navigator.platform)) document.querySelector("#open-jump kbd").textContent = "⌘K";
