// An import's steps share one page. An earlier step is only hidden, so going back to it finds its text and ticks.
import { on } from "./page.js";

const steps = [...document.querySelectorAll("[data-step]")];

function show(step) {
  for (const each of steps) each.hidden = each !== step;
  step.querySelector("textarea, h2[tabindex]")?.focus({ preventScroll: true });
}

on("htmx:afterSwap", "[data-step]", (step, event) => {
  if (event.target !== step || !step.hidden) return;
  history.pushState({ step: step.id }, "");
  // A pull that has led here is over, and its progress would mislead on the way back.
  document.querySelector("#pull-answer").replaceChildren();
  show(step);
  scrollTo(0, 0);
});

window.addEventListener("popstate", ({ state }) => {
  // Following a link within the page, such as "Skip to content", comes here too.
  if (!steps.length || (!state && location.hash)) return;
  show(steps.find((step) => step.id === state?.step && step.children.length) ?? steps[0]);
});

on("click", "[data-step-back]", () => (history.state?.step ? history.back() : show(steps[0])));
