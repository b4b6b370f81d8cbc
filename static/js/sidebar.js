// The list of tools beside the editor. It stays in place when another tool is opened.
import { get } from "./page.js";

const form = document.querySelector("#tool-form");
const list = document.querySelector("#tool-list");
const filter = document.querySelector(".sidebar form");
const PAUSE_MS = 400;
let timer;

const ownLink = () => list.querySelector(`a[href$="/tools/${form.dataset.entry}/"]`);

/** Marks the open tool in the list, and copies its current name and hint level from the breadcrumb. */
export function markOwnLink() {
  const marked = list.querySelector("#own-link");
  const link = ownLink();
  const crumb = document.querySelector("#crumb");
  if (marked !== link) {
    for (const name of ["id", "aria-current"]) marked?.removeAttribute(name);
    if (link) Object.assign(link, { id: "own-link", ariaCurrent: "page" });
  }
  if (!link) return;
  const [label, dot] = link.children;
  if (label.textContent !== crumb.textContent) label.textContent = crumb.textContent;
  dot.className = `dot ${crumb.dataset.level}`;
}

/** Call after another tool was opened. The dots can wait: editing one tool seldom changes the others' hints. */
export function followOpenTool() {
  filter.elements.tool.value = form.dataset.entry;
  ownLink()?.scrollIntoView({ block: "nearest" });
  clearTimeout(timer);
  timer = setTimeout(refresh, ownLink() ? PAUSE_MS : 0);
}

/** Updates the links in place, or replaces the list if the open tool is not in it. */
async function refresh() {
  const { tool, q } = filter.elements;
  const url = `${filter.action}?${new URLSearchParams({ tool: tool.value, q: q.value })}`;
  const query = q.value;
  const html = await get(url).then((response) => (response.ok ? response.text() : null), () => null);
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
window.addEventListener("load", () => {
  timer ??= setTimeout(refresh);
});
