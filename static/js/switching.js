// Opens another tool of the catalog in place, which is several times quicker than loading its page.
import { holdingKeys } from "./held_keys.js";
import { editCount } from "./live.js";
import { get, on, TEXTS, toast } from "./page.js";
import { whileBusy } from "./requests.js";
import { restoreUnsent } from "./threads.js";

const form = document.querySelector("#tool-form");
// The parts of the page, outside the form, that belong to the open tool.
const REPLACED_IDS = [
  "crumb",
  "summary",
  "tool-actions",
  "tool-notices",
  "discussion",
  "info-count",
  "suggest",
  "call",
  "rename-offers",
  "preview",
  "request-ranks",
  "add-request",
];
const TOOL_PATH = new RegExp(`^${location.pathname.replace(/\d+\/$/, "")}\\d+/$`);
let openPath = location.pathname;

/** `enqueue(job)` runs a job once nothing else is changing the form. `onOpened()` is called after each switch. */
export function switchInPlace(autosave, enqueue, onOpened) {
  /** `isNew` is true for a followed link, and false for Back and Forward, which have changed the address already. */
  async function open(address, isNew) {
    if (!isNew && location.pathname === openPath) return;
    while (true) {
      await autosave.flush();
      if (!autosave.isSaved) return stay(isNew, TEXTS.staying);
      const editCountAtStart = editCount;
      const found = await fetchTool(address).catch(() => null);
      // A box that was ticked meanwhile belongs to the tool that is still open.
      if (editCountAtStart !== editCount) continue;
      if (!found) return stay(isNew, TEXTS.unreachable);
      if (!found.page) return location.assign(found.url);
      if (isNew) addToHistory(found.url);
      openPath = found.url.pathname;
      show(found.page);
      return onOpened();
    }
  }

  function go(address, isNew) {
    const openAddress = () => open(address ?? location.href, isNew);
    return holdingKeys(enqueue(() => whileBusy(openAddress())));
  }

  on("click", "a[href]:not([target], [href^='#'])", (link, event) => {
    const leadsToATool = TOOL_PATH.test(link.pathname) || link.id === "next-hint";
    if (!leadsToATool || link.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href, true);
  });
  window.addEventListener("popstate", () => go(null, false));
}

function addToHistory(url) {
  if (url.pathname === openPath) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
}

/** Gives up the switch, and puts the open tool's address back. */
function stay(isNew, cause) {
  if (!isNew) history.pushState(null, "", openPath);
  toast(cause);
}

/** If the result has no `page`, the browser must go to its `url`: that is not a tool, or it gave an error response. */
async function fetchTool(address) {
  let url = new URL(address);
  if (!TOOL_PATH.test(url.pathname)) {
    const next = await get(url);
    if (!next.ok || next.redirected) return { url };
    url = new URL((await next.json()).url, url);
    if (!TOOL_PATH.test(url.pathname)) return { url };
  }
  const pageUrl = new URL(url);
  for (const name of ["as", "tab"]) pageUrl.searchParams.set(name, form.elements[name].value);
  const response = await get(pageUrl);
  if (!response.ok || response.redirected) return { url };
  return { url, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

function show(page) {
  const fresh = page.querySelector("#tool-form");
  htmx.trigger(form, "htmx:abort");
  document.title = page.title;
  document.querySelector("#next-hint").href = page.querySelector("#next-hint").getAttribute("href");
  document.querySelector("#search-box").dataset.url = page.querySelector("#search-box").dataset.url;
  document.querySelector("#search-box [name=next]").value = openPath;
  document.querySelector(".languages [name=next]").value = openPath;
  for (const id of REPLACED_IDS) {
    const part = page.getElementById(id);
    document.getElementById(id).replaceWith(part);
    if (part.matches("[hx-post], #discussion")) htmx.process(part);
  }
  restoreUnsent();
  Object.assign(form.dataset, fresh.dataset);
  form.replaceChildren(...fresh.childNodes);
}
