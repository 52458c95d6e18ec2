// Draws the rows. Only what has changed is touched, so the focus and an open editor stay put.
import { icon } from "../../studio/js/icons.js";
import { byId, element, text } from "../dom.js";
import { figure, records, shownColumns, table } from "../table/state.js";
import { PAGE, cellOf, listedRows, sheet } from "./rows.js";

export const grid = byId("grid");
const body = grid.tBodies[0];
let lines = new WeakMap();

export const recordUrl = (row) => `${table.url}/${row.id}`;
export const cellElement = (row, column) => lines.get(row)?.cells[column + 1];

/** The row and the column's place that an element is in. The row's number is column -1. */
export function placeOf(target) {
  const cell = target.closest?.("#grid tbody :is(td, th)");
  return (
    cell && { row: sheet.rows[cell.parentElement.sectionRowIndex], column: cell.cellIndex - 1 }
  );
}

function newLine() {
  const box = table.canEdit && element("input", { type: "checkbox", tabIndex: -1 });
  const gutter = element("td", { className: "gutter" }, element("label", {}, element("span"), box));
  const cells = shownColumns().map(({ field: slug }, at) => {
    const { numeric, readOnly } = table.fields[slug];
    const ariaReadOnly = readOnly || !table.canEdit ? true : null;
    const cell = element(at ? "td" : "th", { tabIndex: -1, ariaReadOnly });
    cell.classList.toggle("numeric", numeric);
    return at ? cell : Object.assign(cell, { scope: "row" });
  });
  return element("tr", {}, gutter, cells, element("td", { className: "filler" }));
}

function drawCell(cell, row, slug, isTitle) {
  const [{ html }, unsaved] = [cellOf(row, slug), row.unsaved[slug]];
  const look = JSON.stringify([
    html,
    unsaved?.text,
    unsaved?.problem,
    isTitle && [row.id, row.title],
  ]);
  if (cell.look === look) return;
  cell.look = look;
  const content = element("div", unsaved ? {} : { innerHTML: html }, unsaved && text(unsaved.text));
  if (isTitle && row.id) {
    const link = { className: "open", href: recordUrl(row), ariaLabel: `Open ${row.title}` };
    content.append(element("a", link, icon("arrow-right")));
  } else if (isTitle && !unsaved) {
    content.append(element("span", { className: "muted" }, "New row"));
  }
  for (const link of content.querySelectorAll("a")) link.tabIndex = -1;
  cell.replaceChildren(content);
  cell.classList.toggle("unsaved", Boolean(unsaved));
  cell.ariaInvalid = unsaved?.problem ? true : null;
  cell.title = unsaved?.problem ?? "";
}

function drawLine(line, row, number) {
  const [label, box] = line.cells[0].firstChild.children;
  label.textContent = row.pinned ? "" : figure(number);
  if (box) Object.assign(box, { ariaLabel: `Select ${row.title}`, disabled: !row.id });
  line.classList.toggle("pinned", Boolean(row.pinned));
  shownColumns().forEach(({ field }, at) => drawCell(line.cells[at + 1], row, field, at === 0));
}

function drawFooter() {
  const [before, listed] = [sheet.pages.length * PAGE, listedRows().length];
  const isPaged = before > 0 || (listed >= PAGE && sheet.next);
  const range = isPaged ? `${figure(before + 1)}–${figure(before + listed)} of ` : "";
  const isNarrowed = Boolean(table.query.where || table.query.search);
  const isEmpty = !sheet.rows.length && !sheet.problem;
  byId("record-count").textContent = range + records(sheet.count);
  byId("previous-page").hidden = !before;
  byId("next-page").hidden = !(listed >= PAGE && sheet.next);
  byId("no-match").hidden = !(isEmpty && isNarrowed);
  byId("no-records").hidden = !(isEmpty && !isNarrowed);
  byId("problem").hidden = !sheet.problem || sheet.rows.length > 0;
  byId("problem").querySelector("p").textContent = sheet.problem;
  grid.tFoot.hidden = !sheet.rows.length;
}

export function drawRows() {
  const wanted = new Set(sheet.rows.map((row) => lines.get(row)));
  for (const line of [...body.rows]) if (!wanted.has(line)) line.remove();
  let [number, place] = [sheet.pages.length * PAGE, body.firstChild];
  for (const row of sheet.rows) {
    if (!lines.has(row)) lines.set(row, newLine());
    const line = lines.get(row);
    drawLine(line, row, row.pinned ? number : ++number);
    if (line === place) place = place.nextSibling;
    else body.insertBefore(line, place);
  }
  drawFooter();
}

export function forgetLines() {
  lines = new WeakMap();
}
