// The sort panel.
import { button, element, iconButton, redraw, select } from "../dom.js";
import { openPopover } from "./popover.js";
import { ask, table } from "./state.js";

const MOST_SORTS = 5;
const DIRECTIONS = {
  number: ["Lowest first", "Highest first"],
  date: ["Earliest first", "Latest first"],
  select: ["In option order", "In reverse order"],
  checkbox: ["Ticked last", "Ticked first"],
};

export const directionsOf = (field) => DIRECTIONS[field.family] ?? ["A to Z", "Z to A"];

export function currentSorts() {
  const terms = table.query.sort.split(",").filter(Boolean);
  const sorts = terms.map((term) => ({
    slug: term.replace(/^-/, ""),
    sign: term[0] === "-" ? "-" : "",
  }));
  return sorts.filter(({ slug }) => slug in table.fields);
}

export function openSorts(anchor) {
  const sorts = currentSorts();
  const content = element("div", { className: "conditions" });
  const sortable = table.view.columns
    .map(({ field }) => table.fields[field])
    .filter((f) => f.sortable);
  const unused = () => sortable.filter((field) => !sorts.some(({ slug }) => slug === field.slug));
  const changing = (change) => (value) => {
    change(value);
    draw();
    ask({ sort: sorts.map(({ slug, sign }) => sign + slug).join(",") });
  };

  function line(sort, index) {
    const field = table.fields[sort.slug];
    const fields = [field, ...unused()].map(({ slug, label }) => [slug, label]);
    const [up, down] = directionsOf(field);
    return element("div", { className: "condition sorting" }, [
      element("span", { className: "muted joiner" }, index ? "then by" : "Sort by"),
      select(
        "Field",
        fields,
        sort.slug,
        changing((slug) => (sort.slug = slug)),
      ),
      select(
        "Order",
        [
          ["", up],
          ["-", down],
        ],
        sort.sign,
        changing((sign) => (sort.sign = sign)),
      ),
      iconButton(
        "x",
        "Remove",
        changing(() => sorts.splice(index, 1)),
      ),
    ]);
  }

  function draw() {
    const add = changing(() => sorts.push({ slug: unused()[0].slug, sign: "" }));
    const hasRoom = sorts.length < MOST_SORTS && unused().length > 0;
    redraw(content, [
      !sorts.length && element("p", { className: "muted" }, "The oldest record comes first."),
      ...sorts.map(line),
      hasRoom && element("div", {}, button("Add sort", add, { symbol: "plus" })),
    ]);
  }

  draw();
  openPopover(anchor, "Sort", content);
}
