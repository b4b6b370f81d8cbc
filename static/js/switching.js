// Opens another tool of the catalog in place, which is several times quicker than loading its page.
import { edits } from "./live.js";
import { get, on, TEXTS, toast, withoutTyping } from "./page.js";
import { whileBusy } from "./requests.js";

const form = document.querySelector("#tool-form");
const REPLACED = ["crumb", "summary", "tool-actions", "tool-notices", "advice-count", "call", "preview", "standings", "add-request"];
const TOOL_PATH = new RegExp(`^${location.pathname.replace(/\d+\/$/, "")}\\d+/$`);
let openPath = location.pathname;

/** `inTurn(job)` runs it once nothing else is changing the form; `opened()` follows each switch. */
export function switchInPlace(autosave, inTurn, opened) {
  async function open(address, isNew) {
    if (!isNew && location.pathname === openPath) return;
    for (;;) {
      await autosave.flush();
      if (!autosave.isSaved) return stay(isNew, TEXTS.staying);
      const asked = edits;
      const found = await fetchTool(address).catch(() => null);
      // A box that was ticked meanwhile belongs to the tool that is still open.
      if (asked !== edits) continue;
      if (!found) return stay(isNew, TEXTS.unreachable);
      if (!found.page) return location.assign(found.url);
      if (isNew) history[found.url.pathname === openPath ? "replaceState" : "pushState"](null, "", found.url);
      openPath = found.url.pathname;
      show(found.page);
      return opened();
    }
  }

  const go = (address, isNew) => inTurn(() => whileBusy(withoutTyping(form, () => open(address ?? location.href, isNew))));
  on("click", "a[href]:not([target], [href^='#'])", (link, event) => {
    const leadsToATool = TOOL_PATH.test(link.pathname) || link.id === "next-hint";
    if (!leadsToATool || link.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href, true);
  });
  window.addEventListener("popstate", () => go(null, false));
}

function stay(isNew, cause) {
  if (!isNew) history.pushState(null, "", openPath);
  toast(cause);
}

/** Without a `page`, the browser must go to `url` itself: it is no tool, or its answer is a refusal. */
async function fetchTool(address) {
  let url = new URL(address);
  if (!TOOL_PATH.test(url.pathname)) {
    const next = await get(url);
    if (!next.ok || next.redirected) return { url };
    url = new URL((await next.json()).url, url);
    if (!TOOL_PATH.test(url.pathname)) return { url };
  }
  const asked = new URL(url);
  for (const name of ["as", "tab"]) asked.searchParams.set(name, form.elements[name].value);
  const response = await get(asked);
  if (!response.ok || response.redirected) return { url };
  return { url, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

function show(page) {
  const fresh = page.querySelector("#tool-form");
  htmx.trigger(form, "htmx:abort");
  document.title = page.title;
  document.querySelector("#next-hint").href = page.querySelector("#next-hint").getAttribute("href");
  document.querySelector("#jump").dataset.url = page.querySelector("#jump").dataset.url;
  document.querySelector("#jump [name=next]").value = document.querySelector(".languages [name=next]").value = openPath;
  for (const id of REPLACED) {
    const part = page.getElementById(id);
    document.getElementById(id).replaceWith(part);
    if (part.hasAttribute("hx-post")) htmx.process(part);
  }
  Object.assign(form.dataset, fresh.dataset);
  form.replaceChildren(...fresh.childNodes);
}
