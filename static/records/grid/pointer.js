// Mouse and touch. A mouse edits on a double click, and a finger on a second tap.
import { tickRow } from "./chosen.js";
import { activeCell, fieldAt, goTo } from "./cursor.js";
import { grid, placeOf } from "./drawing.js";
import { editCell } from "./editing.js";
import { sheet } from "./rows.js";

const body = grid.tBodies[0];
let selecting = false;
let secondTap = false;

const cellPlace = (target) => (target.closest(".gutter, .filler") ? null : placeOf(target));

body.addEventListener("pointerdown", ({ target, pointerType }) => {
  secondTap = pointerType === "touch" && Boolean(activeCell()?.contains(target));
});

body.addEventListener("mousedown", (event) => {
  const place = cellPlace(event.target);
  if (!place || event.button !== 0 || event.target.closest("a")) return;
  event.preventDefault();
  document.querySelector(".cell-editor")?.blur();
  goTo(place.row, place.column, { extend: event.shiftKey });
  selecting = true;
});

body.addEventListener("mouseover", ({ target, buttons }) => {
  selecting &&= buttons === 1;
  const place = selecting && cellPlace(target);
  if (place) goTo(place.row, place.column, { extend: true });
});

document.addEventListener("mouseup", () => (selecting = false));

body.addEventListener("click", ({ target, shiftKey }) => {
  if (target.matches(".gutter input")) tickRow(placeOf(target).row, shiftKey);
  else if (cellPlace(target) && !target.closest("a") && (secondTap || target.closest(".tick")))
    editCell();
});

body.addEventListener("dblclick", ({ target }) => {
  const place = cellPlace(target);
  if (place && !secondTap && !target.closest("a") && fieldAt(place.column).type !== "checkbox")
    editCell();
});

// Tab has brought the focus in.
body.addEventListener("focusin", ({ target }) => {
  if (!sheet.active && target.matches("td, th")) goTo(placeOf(target).row, placeOf(target).column);
});
