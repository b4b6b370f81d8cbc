// The dialog that writes the return line from a sample result.
import { answeredWith, on, post, TEXTS } from "./page.js";

const PAUSE_MS = 200;
// Just over the server's limit, so that it says so without being sent megabytes.
const MAX_CHARACTERS_SENT = 200002;
const form = document.querySelector("#tool-form");
const dialog = document.querySelector("#sample-result");
const sample = dialog.querySelector("textarea");
const outcome = dialog.querySelector("#sample-outcome");
const insertButton = dialog.querySelector(".primary");
let timer;

/** `act(action)` has the server change the form. */
export function offerSampleResult(act) {
  on("click", "[data-sample-result]", () => dialog.showModal());
  dialog.addEventListener("submit", () => act(`returns:${outcome.querySelector("#sample-line").textContent}`));
}

async function showLine() {
  const text = sample.value;
  if (!text.trim()) return outcome.replaceChildren();
  const { name, description } = form.elements;
  const fields = { sample: text.slice(0, MAX_CHARACTERS_SENT), name: name.value, description: description.value };
  const response = await post(dialog.dataset.url, fields).catch(() => null);
  // A redirect leads to the sign-in page.
  const html = response?.ok && !response.redirected ? await response.text().catch(() => null) : null;
  if (text !== sample.value) return;
  if (html) outcome.innerHTML = html;
  else outcome.textContent = response ? answeredWith(response.status) : TEXTS.unreachable;
  insertButton.disabled = !outcome.querySelector("#sample-line");
}

sample.addEventListener("input", () => {
  insertButton.disabled = true;
  clearTimeout(timer);
  timer = setTimeout(showLine, PAUSE_MS);
});
sample.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) insertButton.click();
});
dialog.addEventListener("close", () => {
  sample.value = "";
  outcome.replaceChildren();
  insertButton.disabled = true;
});
// Back and Forward open another tool, which the sample is not about.
window.addEventListener("popstate", () => dialog.close());
