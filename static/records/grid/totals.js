// The totals under the columns. They cover every record that matches, loaded or not.
import { byId, element } from "../dom.js";
import { fetchJson } from "../fetching.js";
import { coalesced } from "../live.js";
import { openMenu } from "../table/popover.js";
import { changeLayout, queryString, shownColumns, table } from "../table/state.js";
import { grid } from "./drawing.js";

const WORDS = {
  sum: "Sum",
  average: "Average",
  min: "Lowest",
  max: "Highest",
  filled: "Filled",
  empty: "Empty",
};
const DATE_WORDS = { ...WORDS, min: "Earliest", max: "Latest" };

let figures = {};

function total(column) {
  const field = table.fields[column.field];
  const words = field.family === "date" ? DATE_WORDS : WORDS;
  const item = (key) => [
    words[key] ?? "None",
    key === column.total ? "check" : null,
    () => {
      column.total = key;
      delete figures[field.slug];
      changeLayout();
    },
  ];
  const made = element(
    "button",
    { type: "button", id: `total-${field.slug}`, className: "total" },
    [
      element("span", { className: "visually-hidden" }, `${field.label}: `),
      element("span", { className: "muted" }, words[column.total] ?? "Add total"),
      column.total && element("span", { className: "figure truncate" }, figures[field.slug]),
    ],
  );
  made.onclick = () => openMenu(made, `Total of ${field.label}`, [...field.totals, null].map(item));
  return element("td", {}, made);
}

export const readTotals = coalesced(async () => {
  const wanted = shownColumns().filter((column) => column.total);
  if (!wanted.length) return;
  const asked = Object.fromEntries(wanted.map(({ field, total }) => [`total[${field}]`, total]));
  // If this fails, so did the rows, which say why.
  figures = await fetchJson(`${table.url}/totals?${queryString(asked)}`).catch(() => ({}));
  for (const { field } of wanted) {
    byId(`total-${field}`)
      ?.querySelector(".figure")
      ?.replaceChildren(figures[field] ?? "");
  }
}, 400);

export function drawTotals() {
  const focused = grid.tFoot.contains(document.activeElement) && document.activeElement.id;
  const ends = ["gutter", "filler"].map((className) => element("td", { className }));
  grid.tFoot.replaceChildren(element("tr", {}, ends[0], shownColumns().map(total), ends[1]));
  if (focused) byId(focused)?.focus();
  readTotals();
}
