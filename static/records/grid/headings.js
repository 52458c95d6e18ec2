// Column headings: their menu, and resizing and reordering by pointer or keyboard.
import { icon } from "../../studio/js/icons.js";
import { byId, element, text } from "../dom.js";
import { openFilters } from "../table/filters.js";
import { openMenu } from "../table/popover.js";
import { currentSorts, directionsOf } from "../table/sorts.js";
import { ask, changeLayout, moveColumn, shownColumns, table } from "../table/state.js";
import { tick } from "./chosen.js";
import { goTo } from "./cursor.js";
import { grid } from "./drawing.js";
import { sheet } from "./rows.js";

const [NARROWEST, WIDEST, STEP] = [60, 1200, 20];
const WIDTHS = {
  checkbox: 90,
  number: 110,
  currency: 140,
  date: 130,
  select: 130,
  datetime: 180,
  email: 210,
  long_text: 260,
};
const { fieldUrl, addFieldUrl } = byId("sheet").dataset;

let dragged = null;

const andBack = (url) =>
  `${url}?${new URLSearchParams({ next: location.pathname + location.search })}`;

function widthOf(column) {
  const { type, family, label } = table.fields[column.field];
  if (column.width) return column.width;
  if (column === table.view.columns[0]) return Math.min(230, Math.round(innerWidth / 2));
  return Math.max(WIDTHS[type] ?? WIDTHS[family] ?? 160, Math.min(label.length * 7 + 48, 220));
}

function drawWidths() {
  const widths = shownColumns().map(widthOf);
  const columns = widths.map((width) => element("col", { style: `width: ${width}px` }));
  grid
    .querySelector("colgroup")
    .replaceChildren(element("col", { className: "gutter" }), ...columns, element("col"));
  grid.style.setProperty("--columns", `${widths.reduce((sum, width) => sum + width)}px`);
}

function setWidth(column, width) {
  column.width = Math.round(Math.max(NARROWEST, Math.min(width, WIDEST)));
  drawWidths();
}

function resizeBy(column, by) {
  setWidth(column, widthOf(column) + by);
  changeLayout();
}

function moveBy(column, by) {
  moveColumn(column, shownColumns()[shownColumns().indexOf(column) + by]);
}

function hide(column) {
  column.hidden = true;
  changeLayout();
  byId("columns").focus();
}

function menuItems(column, at) {
  const field = table.fields[column.field];
  const [up, down] = directionsOf(field);
  const edit = () => location.assign(andBack(fieldUrl.replace(/FIELD(?!.*FIELD)/, field.slug)));
  return [
    field.sortable && [up, "arrow-up", () => ask({ sort: field.slug })],
    field.sortable && [down, "arrow-down", () => ask({ sort: `-${field.slug}` })],
    ["Filter by this field", "filter", () => openFilters(byId("filter"), field.slug)],
    at > 1 && ["Move left", "arrow-left", () => moveBy(column, -1)],
    at > 0 &&
      at < shownColumns().length - 1 && ["Move right", "arrow-right", () => moveBy(column, 1)],
    ["Wider", "plus", () => resizeBy(column, 2 * STEP)],
    ["Narrower", "minus", () => resizeBy(column, -2 * STEP)],
    at > 0 && ["Hide", "eye", () => hide(column)],
    table.canEdit && ["Edit field", "pencil", edit],
  ];
}

function onKey(event, column, at) {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "ArrowDown" && sheet.rows.length) goTo(sheet.rows[0], at);
  else if (!by) return;
  else if (event.shiftKey && (event.ctrlKey || event.metaKey)) moveBy(column, by);
  else if (event.shiftKey) resizeBy(column, by * STEP);
  else headingAt(at + by)?.focus();
  event.preventDefault();
}

function grip(column) {
  const made = element("span", { className: "resizer" });
  made.onpointerdown = (down) => {
    const start = widthOf(column);
    down.preventDefault();
    made.setPointerCapture(down.pointerId);
    made.onpointermove = ({ clientX }) => setWidth(column, start + clientX - down.clientX);
    made.onlostpointercapture = changeLayout;
  };
  return made;
}

function heading(column, at) {
  const field = table.fields[column.field];
  const sort = currentSorts().find(({ slug }) => slug === field.slug);
  const name = element("button", {
    type: "button",
    id: `heading-${field.slug}`,
    className: "heading",
  });
  name.append(
    icon(field.icon),
    text(field.label),
    sort ? icon(sort.sign ? "arrow-down" : "arrow-up") : "",
  );
  Object.assign(name, {
    ariaHasPopup: "dialog",
    tabIndex: at ? -1 : 0,
    draggable: at > 0,
    onclick: () => openMenu(name, field.label, menuItems(column, at)),
    onkeydown: (event) => onKey(event, column, at),
    ondragstart: () => (dragged = column),
    ondragend: () => (dragged = null),
    ondragover: (event) => dragged && at > 0 && event.preventDefault(),
    ondrop: () => moveColumn(dragged, column),
  });
  const ariaSort = sort ? (sort.sign ? "descending" : "ascending") : null;
  return element(
    "th",
    { scope: "col", ariaSort, className: field.numeric ? "numeric" : "" },
    name,
    grip(column),
  );
}

export const headingAt = (at) => grid.tHead.querySelectorAll(".heading")[at];

export function drawHeadings() {
  const focused = grid.tHead.contains(document.activeElement) && document.activeElement.id;
  const all = table.canEdit && element("input", { type: "checkbox", ariaLabel: "Select all rows" });
  if (all) all.onclick = () => tick(sheet.rows, all.checked);
  const add = {
    className: "button ghost small icon-only",
    href: andBack(addFieldUrl),
    ariaLabel: "Add a field",
  };
  grid.tHead.replaceChildren(
    element("tr", {}, [
      element("td", { className: "gutter" }, element("label", {}, all)),
      ...shownColumns().map(heading),
      element("td", { className: "filler" }, table.canEdit && element("a", add, icon("plus"))),
    ]),
  );
  drawWidths();
  if (focused) byId(focused)?.focus();
}
