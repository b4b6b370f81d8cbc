// Keys that are pressed while the form's content is being replaced wait, and take effect afterwards.

// The editing command that repeats each kind of input. Any other kind inserts its text.
const COMMANDS = {
  insertLineBreak: "insertLineBreak",
  deleteContentBackward: "delete",
  deleteContentForward: "forwardDelete",
};
const form = document.querySelector("#tool-form");
const held = [];
let jobCount = 0;

/** Holds keys back until `job`, a promise, is over. */
export async function holdingKeys(job) {
  jobCount++;
  try {
    return await job;
  } finally {
    jobCount--;
    // A held F8 may open yet another tool, and then the keys after it wait again.
    while (held.length && !jobCount) held.shift()();
  }
}

function holdInput(event, command, text) {
  event.preventDefault();
  held.push(() => {
    const field = document.activeElement;
    if (!field.matches("#tool-form textarea")) return;
    if (command === "insertLineBreak" && field.parentElement.matches(".line")) return;
    document.execCommand(command, false, text);
  });
}

form.addEventListener("beforeinput", (event) => {
  if (!jobCount) return;
  const command = COMMANDS[event.inputType];
  if (command || event.data) holdInput(event, command ?? "insertText", event.data);
  else event.preventDefault();
});

window.addEventListener(
  "keydown",
  (event) => {
    if (!jobCount) return;
    if (event.key === "F8") {
      event.preventDefault();
      event.stopPropagation();
      const again = new KeyboardEvent("keydown", { key: "F8", shiftKey: event.shiftKey, bubbles: true });
      held.push(() => document.activeElement.dispatchEvent(again));
      return;
    }
    // After a search or a click no field has the focus yet, so there is no input event to hold.
    const isCharacter = [...event.key].length === 1 && !event.ctrlKey && !event.metaKey;
    const isInField = event.target.matches("input, textarea, select") && event.target.checkVisibility();
    if (isCharacter && !isInField) holdInput(event, "insertText", event.key);
  },
  { capture: true },
);
