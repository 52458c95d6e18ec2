// The keyboard, in the grid's cells.
import { table } from "../table/state.js";
import { tick } from "./chosen.js";
import { fill } from "./clipboard.js";
import { cursor, fieldAt, goTo, moveBy, range, step } from "./cursor.js";
import { grid, recordUrl } from "./drawing.js";
import { addRow, discard, editCell } from "./editing.js";
import { headingAt } from "./headings.js";
import { sheet } from "./rows.js";
import { undo } from "./saving.js";

const FAR = 10000;
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-15, 0],
  PageDown: [15, 0],
  Home: [0, -FAR],
  End: [0, FAR],
};

let tabLeaves = false;

function selectAll() {
  goTo(sheet.rows.at(-1), grid.tHead.rows[0].cells.length - 3);
  goTo(sheet.rows[0], 0, { extend: true });
}

function escape() {
  if (cursor.corner) goTo(sheet.active, cursor.column);
  else discard();
}

/** Returns false for a key that the browser should still have. */
function act({ key, shiftKey, altKey, ctrlKey, metaKey }) {
  const command = (ctrlKey || metaKey) && !altKey; // AltGr, which types, reports both.
  const atTop = sheet.active === sheet.rows[0];
  if (key === "ArrowUp" && atTop && !shiftKey && !command) headingAt(cursor.column).focus();
  else if (key in MOVES && !altKey)
    moveBy(...MOVES[key].map((by) => by * (command ? FAR : 1)), { extend: shiftKey });
  else if (key === "Tab") return !tabLeaves && step(shiftKey ? -1 : 1);
  else if (key === "Escape") escape();
  else if (command && key === "a") selectAll();
  else if (
    key === " " &&
    !shiftKey &&
    (!table.canEdit || fieldAt(cursor.column).type !== "checkbox")
  ) {
    if (sheet.active.id) location.assign(recordUrl(sheet.active));
  } else if (!table.canEdit) return false;
  else if (command && key === "z") undo();
  else if (key === " " && shiftKey) tick(range().rows);
  else if (key === "Enter" && shiftKey) addRow();
  else if (key === "Enter" || key === "F2" || key === " ") editCell();
  else if (key === "Delete" || key === "Backspace") fill("");
  else {
    // The key then lands in the editor, which has the focus by now.
    if (!command && ([...key].length === 1 || key === "Dead" || key === "Process"))
      editCell({ isTyping: true });
    return false;
  }
  return true;
}

grid.tBodies[0].addEventListener("keydown", (event) => {
  if (!sheet.active || event.key === "Shift" || !event.target.matches("td, th")) return;
  if (act(event)) event.preventDefault();
  tabLeaves = event.key === "Escape";
});
