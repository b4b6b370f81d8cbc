// The list of tools beside the editor. It outlasts the tool that is open.
import { get } from "./page.js";

const form = document.querySelector("#tool-form");
const list = document.querySelector("#tool-list");
const filter = document.querySelector(".sidebar form");
const PAUSE_MS = 400;
let timer;

const ownLink = () => list.querySelector(`a[href$="/tools/${form.dataset.entry}/"]`);

export function markOwnLink() {
  const [marked, link, crumb] = [list.querySelector("#own-link"), ownLink(), document.querySelector("#crumb")];
  if (marked !== link) {
    for (const name of ["id", "aria-current"]) marked?.removeAttribute(name);
    if (link) Object.assign(link, { id: "own-link", ariaCurrent: "page" });
  }
  if (!link) return;
  if (link.firstChild.textContent !== crumb.textContent) link.firstChild.textContent = crumb.textContent;
  link.lastChild.className = `dot ${crumb.dataset.level}`;
}

/** After another tool was opened. The dots may wait: an edit to one tool seldom changes the hints of the rest. */
export function followOpenTool() {
  filter.elements.tool.value = form.dataset.entry;
  ownLink()?.scrollIntoView({ block: "nearest" });
  clearTimeout(timer);
  timer = setTimeout(refresh, ownLink() ? PAUSE_MS : 0);
}

async function refresh() {
  const { tool, q } = filter.elements;
  const asked = `${filter.action}?${new URLSearchParams({ tool: tool.value, q: q.value })}`;
  const query = q.value;
  const html = await get(asked).then((response) => (response.ok ? response.text() : null), () => null);
  if (html === null || query !== q.value) return;
  if (ownLink() || query) {
    for (const fresh of new DOMParser().parseFromString(html, "text/html").links) {
      list.querySelector(`a[href="${fresh.getAttribute("href")}"]`)?.replaceChildren(...fresh.childNodes);
    }
  } else {
    htmx.swap(list, html, { swapStyle: "innerHTML" });
    ownLink()?.scrollIntoView({ block: "center" });
  }
  markOwnLink();
}

list.addEventListener("htmx:afterSettle", markOwnLink);
ownLink()?.scrollIntoView({ block: "center" });
// The page came without the dots, since each needs its tool checked.
window.addEventListener("load", () => (timer ??= setTimeout(refresh)));
