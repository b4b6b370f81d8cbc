// A field is a textarea over a mirror. The mirror gives it its height, its underlines and JSON's colours.
import { on, toUnits } from "./page.js";

const MAX_COLOURED_LINES = 1000;
const JSON_TOKEN = /("(?:[^"\\\n]|\\.)*")(\s*:)?|-?\d[\d.eE+-]*|\b(?:true|false|null)\b/g;
const SEVERITIES_ASCENDING = ["info", "warning", "error"];
// How far back from the caret to look for an opening bracket.
const LOOKBEHIND_CHARACTERS = 20;
// The text and the marks that each field's mirror shows now.
const painted = new WeakMap();

/** `marks` are {start, end, severity}, in code points. */
export function underline(field, marks) {
  const text = field.value;
  paint(field, marks.map((mark) => ({ ...mark, start: toUnits(text, mark.start), end: toUnits(text, mark.end) })));
}

/** Replaces the text in a way that the browser's own undo remembers. */
export function retype(field, text) {
  if (field.value === text) return;
  const { start, oldEnd, newEnd } = difference(field.value, text);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, oldEnd);
  if (document.activeElement === field) document.execCommand("insertText", false, text.slice(start, newEnd));
  if (field.value !== text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** The one range in which two texts differ. */
function difference(before, after) {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shortest - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, oldEnd: before.length - tail, newEnd: after.length - tail };
}

function paint(field, marks) {
  const text = field.value;
  const last = painted.get(field);
  if (last?.text === text && JSON.stringify(last.marks) === JSON.stringify(marks)) return;
  painted.set(field, { text, marks });
  const colours = field.parentElement.classList.contains("json") ? jsonColours(text) : [];
  // The server has filled the mirror already.
  if (!last && !marks.length && !colours.length && text === field.defaultValue) return;
  const edges = [...marks, ...colours].flatMap((range) => [range.start, range.end]);
  const cuts = [...new Set([0, ...edges, text.length])].sort((one, other) => one - other);
  const pieces = document.createDocumentFragment();
  let colourIndex = 0;
  for (const [index, start] of cuts.slice(0, -1).entries()) {
    while (colours[colourIndex]?.end <= start) colourIndex++;
    const covering = marks.filter((mark) => mark.start <= start && start < mark.end);
    const severity = SEVERITIES_ASCENDING.findLast((level) => covering.some((mark) => mark.severity === level));
    const colourClass = colours[colourIndex]?.start <= start ? colours[colourIndex].name : undefined;
    pieces.append(piece(text.slice(start, cuts[index + 1]), severity, colourClass));
  }
  pieces.append("\n");
  field.previousElementSibling.replaceChildren(pieces);
}

function piece(text, severity, colourClass) {
  if (!severity && !colourClass) return text;
  const element = document.createElement(severity ? "mark" : "span");
  element.className = severity ?? colourClass;
  element.append(severity && colourClass ? piece(text, undefined, colourClass) : text);
  return element;
}

function jsonColours(text) {
  if (text.split("\n").length > MAX_COLOURED_LINES) return [];
  return [...text.matchAll(JSON_TOKEN)].map((match) => {
    const [token, string, colon] = match;
    let name = "json-literal";
    if (colon) name = "json-key";
    else if (string) name = "json-string";
    return { start: match.index, end: match.index + (string ?? token).length, name };
  });
}

// Until fresh hints arrive, underlines move with their words, and one whose words were edited is removed.
on("input", ".field > textarea", (field) => {
  const last = painted.get(field) ?? { text: "", marks: [] };
  const { start, oldEnd, newEnd } = difference(last.text, field.value);
  const shift = newEnd - oldEnd;
  const marks = [];
  for (const mark of last.marks) {
    if (mark.end <= start) marks.push(mark);
    else if (mark.start >= oldEnd) marks.push({ ...mark, start: mark.start + shift, end: mark.end + shift });
  }
  paint(field, marks);
});

// Enter does nothing in a one-line field. In a JSON field it keeps the indent, and deepens it after a bracket.
on("keydown", ".field:is(.line, .json) > textarea", (field, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (field.parentElement.classList.contains("line")) return;
  const before = field.value.slice(0, field.selectionStart);
  const indent = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)[0];
  const followsBracket = /[{[] *$/.test(before.slice(-LOOKBEHIND_CHARACTERS));
  document.execCommand("insertText", false, followsBracket ? `\n${indent}  ` : `\n${indent}`);
});
