// A field is a textarea over a mirror. The mirror gives it its height, its underlines and JSON's colours.
import { on, toUnits } from "./page.js";

const MOST_COLOURED_LINES = 1000;
const JSON_TOKEN = /("(?:[^"\\\n]|\\.)*")(\s*:)?|-?\d[\d.eE+-]*|\b(?:true|false|null)\b/g;
const GRAVITY = ["info", "warning", "error"];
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
  let colour = 0;
  for (const [index, start] of cuts.slice(0, -1).entries()) {
    while (colours[colour]?.end <= start) colour++;
    const covering = marks.filter((mark) => mark.start <= start && start < mark.end);
    const severity = GRAVITY.findLast((level) => covering.some((mark) => mark.severity === level));
    const tint = colours[colour]?.start <= start ? colours[colour].name : undefined;
    pieces.append(piece(text.slice(start, cuts[index + 1]), severity, tint));
  }
  pieces.append("\n");
  field.previousElementSibling.replaceChildren(pieces);
}

function piece(text, severity, tint) {
  if (!severity && !tint) return text;
  const element = document.createElement(severity ? "mark" : "span");
  element.className = severity ?? tint;
  element.append(severity && tint ? piece(text, undefined, tint) : text);
  return element;
}

function jsonColours(text) {
  if (text.split("\n").length > MOST_COLOURED_LINES) return [];
  return [...text.matchAll(JSON_TOKEN)].map(({ 0: token, 1: string, 2: colon, index }) => ({
    start: index,
    end: index + (string ?? token).length,
    name: colon ? "json-key" : string ? "json-string" : "json-literal",
  }));
}

// Until fresh hints arrive, underlines move with their words, and those that were typed into go.
on("input", ".field > textarea", (field) => {
  const last = painted.get(field) ?? { text: "", marks: [] };
  const { start, oldEnd, newEnd } = difference(last.text, field.value);
  const shift = (mark) => ({ ...mark, start: mark.start + newEnd - oldEnd, end: mark.end + newEnd - oldEnd });
  paint(field, last.marks.flatMap((mark) => (mark.end <= start ? [mark] : mark.start >= oldEnd ? [shift(mark)] : [])));
});

on("keydown", ".field:is(.line, .json) > textarea", (field, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (field.parentElement.classList.contains("line")) return;
  const before = field.value.slice(0, field.selectionStart);
  const indent = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)[0];
  document.execCommand("insertText", false, `\n${indent}${/[{[] *$/.test(before.slice(-20)) ? "  " : ""}`);
});
