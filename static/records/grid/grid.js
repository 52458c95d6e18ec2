// The table view. This file joins its parts.
import { announce } from "../../studio/js/toasts.js";
import { byId } from "../dom.js";
import { on, records, table } from "../table/state.js";
import { drawChosen } from "./chosen.js";
import { activeCell, drawCursor } from "./cursor.js";
import { drawRows, forgetLines, grid } from "./drawing.js";
import { addRow, placeEditor } from "./editing.js";
import { drawHeadings } from "./headings.js";
import "./keys.js";
import "./pointer.js";
import { loadMore, refresh, restart, sheet, showFirst } from "./rows.js";
import { drawTotals, readTotals } from "./totals.js";

const LOAD_AHEAD_PX = 800;
const scroller = byId("sheet");

function note() {
  const unfinished = sheet.rows
    .flatMap((row) => Object.entries(row.unsaved))
    .filter(([, e]) => e.problem);
  const named = unfinished.map(([slug, { problem }]) => `${table.fields[slug]?.label}: ${problem}`);
  if (named.length) return `Not saved yet. ${named.join(" ")}`;
  return sheet.rows.length ? sheet.problem : "";
}

function draw() {
  const hadFocus = grid.tBodies[0].contains(document.activeElement);
  drawRows();
  drawCursor();
  drawChosen();
  placeEditor();
  if (byId("grid-note").textContent !== note()) byId("grid-note").textContent = note();
  if (hadFocus) activeCell()?.focus({ preventScroll: true });
}

on("rows", draw);
on("refreshed", readTotals);

on("layout", () => {
  forgetLines();
  drawHeadings();
  drawTotals();
  draw();
});

on("query", async () => {
  drawHeadings();
  readTotals();
  for (const row of sheet.rows) if (row.id) row.added = false;
  await restart();
  announce(records(sheet.count));
});

on("records", refresh);

scroller.addEventListener("scroll", () => {
  const left = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
  if (sheet.next && left < LOAD_AHEAD_PX && !sheet.active?.added) loadMore();
  placeEditor();
});

byId("next-page").onclick = () => restart([...sheet.pages, sheet.next]);
byId("previous-page").onclick = () => restart(sheet.pages.slice(0, -1));
for (const adder of document.querySelectorAll("[data-add-row]")) adder.onclick = addRow;

drawHeadings();
drawTotals();
showFirst();
