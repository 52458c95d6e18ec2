// The active cell, and the range from it to a corner.
import { byId } from "../dom.js";
import { shownColumns, table } from "../table/state.js";
import { cellElement, grid } from "./drawing.js";
import { sheet } from "./rows.js";

export const cursor = { column: 0, corner: null };
let lastIndex = 0;
let marked = [];

const clamp = (value, length) => Math.max(0, Math.min(value, length - 1));
const between = (one, other) => [Math.min(one, other), Math.max(one, other) + 1];

export const fieldAt = (column) => table.fields[shownColumns()[column].field];
export const activeCell = () => sheet.active && cellElement(sheet.active, cursor.column);

/** The selected rows and columns, each in order. */
export function range() {
  const corner = cursor.corner ?? { row: sheet.active, column: cursor.column };
  const rows = between(sheet.rows.indexOf(sheet.active), sheet.rows.indexOf(corner.row));
  const columns = between(cursor.column, corner.column);
  return {
    rows: sheet.active ? sheet.rows.slice(...rows) : [],
    columns: [...shownColumns().keys()].slice(...columns),
  };
}

export function drawCursor() {
  if (sheet.active && !sheet.rows.includes(sheet.active)) {
    sheet.active = sheet.rows[clamp(lastIndex, sheet.rows.length)] ?? null;
  }
  if (!sheet.rows.includes(cursor.corner?.row)) cursor.corner = null;
  cursor.column = clamp(cursor.column, shownColumns().length);
  lastIndex = sheet.rows.indexOf(sheet.active);
  for (const cell of marked) {
    Object.assign(cell, { ariaSelected: null, tabIndex: -1 }).classList.remove("active");
  }
  const { rows, columns } = range();
  marked = rows.flatMap((row) => columns.map((column) => cellElement(row, column)));
  for (const cell of marked) cell.ariaSelected = true;
  activeCell()?.classList.add("active");
  // The one cell that Tab stops at.
  const entrance = activeCell() ?? cellElement(sheet.rows[0], 0);
  if (entrance) marked.push(Object.assign(entrance, { tabIndex: 0 }));
}

/** Scroll it clear of the headings, the totals and the columns that stay put. */
export function reveal(cell) {
  const [sheetBox, box] = [byId("sheet").getBoundingClientRect(), cell.getBoundingClientRect()];
  const title = cell.parentElement.cells[1];
  const isFixed = getComputedStyle(title).position === "sticky";
  const left = isFixed && cell !== title ? title.getBoundingClientRect().right : sheetBox.left;
  const top = sheetBox.top + grid.tHead.offsetHeight;
  const bottom = sheetBox.top + byId("sheet").clientHeight - grid.tFoot.offsetHeight;
  const right = sheetBox.left + byId("sheet").clientWidth;
  byId("sheet").scrollBy(
    Math.min(0, box.left - left) || Math.max(0, Math.min(box.right - right, box.left - left)),
    Math.min(0, box.top - top) || Math.max(0, box.bottom - bottom),
  );
}

export function goTo(row, column, { extend = false } = {}) {
  if (extend && sheet.active) cursor.corner = { row, column };
  else [sheet.active, cursor.column, cursor.corner] = [row, column, null];
  drawCursor();
  activeCell().focus({ preventScroll: true });
  reveal(cellElement(row, column));
}

export function moveBy(down, right, { extend = false } = {}) {
  const from = (extend && cursor.corner) || { row: sheet.active, column: cursor.column };
  const row = sheet.rows[clamp(sheet.rows.indexOf(from.row) + down, sheet.rows.length)];
  if (row) goTo(row, clamp(from.column + right, shownColumns().length), { extend });
}

/** As Tab goes: along the row, then on to the next. False at either end of the grid. */
export function step(by) {
  const width = shownColumns().length;
  const place = sheet.rows.indexOf(sheet.active) * width + cursor.column + by;
  const row = sheet.rows[Math.floor(place / width)];
  if (row) goTo(row, place % width);
  return Boolean(row);
}
