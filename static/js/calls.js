// "Try a call": a verdict holds only for the arguments and the tool that were checked.
import { on } from "./page.js";

/** Takes away the verdict with its "Use as the example", and any answer that is on its way. */
export function forgetCall() {
  htmx.trigger("#call", "htmx:abort");
  document.querySelector("#call-outcome").replaceChildren();
}

on("input", "#call, #schemas", forgetCall);
