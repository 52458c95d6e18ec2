// The filter panel. A condition counts as soon as it is complete.
import { button, debounced, element, iconButton, redraw, select } from "../dom.js";
import { valueInput } from "./inputs.js";
import { openPopover } from "./popover.js";
import { ask, table } from "./state.js";

const WORDS = {
  is: "is",
  is_not: "is not",
  any_of: "is any of",
  none_of: "is none of",
  has_all: "has all of",
  contains: "contains",
  not_contains: "does not contain",
  starts_with: "starts with",
  gt: "is more than",
  gte: "is at least",
  lt: "is less than",
  lte: "is at most",
  within: "is within",
  empty: "is empty",
  not_empty: "is not empty",
};
const OWN_WORDS = {
  date: { gt: "is after", gte: "is on or after", lt: "is before", lte: "is on or before" },
  multi_select: { any_of: "has any of", none_of: "has none of" },
};
const MATCHES = [
  ["all", "and"],
  ["any", "or"],
];

/** Operators that take the same kind of value have the same shape. */
function shapeOf(operator) {
  if (operator.endsWith("empty")) return "nothing";
  if (["any_of", "none_of", "has_all"].includes(operator)) return "list";
  return operator === "within" ? "period" : operator.includes("contains") ? "words" : "one";
}

function newCondition(slug = table.view.columns[0].field) {
  const { family } = table.fields[slug];
  const value = family === "checkbox" ? "true" : "";
  return { field: slug, operator: table.operators[family][0], value };
}

function complete({ match, conditions }) {
  const isReady = ({ operator, value }) => shapeOf(operator) === "nothing" || String(value).trim();
  const kept = conditions.map((each) => (each.conditions ? complete(each) : isReady(each) && each));
  return kept.some(Boolean) ? { match, conditions: structuredClone(kept.filter(Boolean)) } : null;
}

export function countConditions(group) {
  return (group?.conditions ?? []).flatMap((each) => each.conditions ?? each).length;
}

export function openFilters(anchor, slugToAdd) {
  const draft = structuredClone(table.query.where) ?? { match: "all", conditions: [] };
  const content = element("div", { className: "conditions" });
  const apply = () => ask({ where: complete(draft) });
  const applySoon = debounced(apply, 250);
  const draw = () => redraw(content, groupParts(draft));
  const changing = (change) => (value) => {
    change(value);
    draw();
    apply();
  };

  function valuePart(condition, field) {
    const shape = shapeOf(condition.operator);
    const onChange = (value) => {
      condition.value = value;
      applySoon();
    };
    if (shape === "nothing") return element("span");
    if (shape === "period") {
      const periods = [...new Set([...table.periods, condition.value])];
      const choices = periods.map((period) => [period, period.replaceAll("_", " ")]);
      return select("Period", choices, condition.value, onChange);
    }
    const isDay = field.family === "date" && /^[\d-]{0,10}$/.test(condition.value);
    const type = isDay ? "date" : shape === "words" || field.family === "date" ? "text" : null;
    return valueInput(field, condition.value, onChange, { many: shape === "list", type });
  }

  function conditionParts(condition) {
    const field = table.fields[condition.field];
    const fields = table.view.columns.map(({ field: slug }) => [slug, table.fields[slug].label]);
    const words = { ...WORDS, ...OWN_WORDS[field.family] };
    const operators = table.operators[field.family].map((operator) => [operator, words[operator]]);
    const setField = (slug) => Object.assign(condition, newCondition(slug));
    const setOperator = (operator) => {
      const shape = shapeOf(operator);
      const fits =
        shape === shapeOf(condition.operator) || (field.family === "text" && shape !== "nothing");
      if (!fits) condition.value = shape === "period" ? "this_month" : "";
      condition.operator = operator;
    };
    return [
      select("Field", fields, condition.field, changing(setField)),
      select("Condition", operators, condition.operator, changing(setOperator)),
      valuePart(condition, field),
    ];
  }

  function line(group, entry, index) {
    const setMatch = changing((match) => (group.match = match));
    const word = index ? Object.fromEntries(MATCHES)[group.match] : "Where";
    const joiner =
      index === 1
        ? select("And or or", MATCHES, group.match, setMatch)
        : element("span", { className: "muted joiner" }, word);
    const parts = entry.conditions
      ? element("div", { className: "conditions inner" }, groupParts(entry))
      : conditionParts(entry);
    const remove = iconButton(
      "x",
      "Remove",
      changing(() => group.conditions.splice(index, 1)),
    );
    return element("div", { className: "condition" }, joiner, parts, remove);
  }

  function groupParts(group) {
    const adding = (make) => changing(() => group.conditions.push(make()));
    const newGroup = () => ({
      match: group.match === "all" ? "any" : "all",
      conditions: [newCondition()],
    });
    const actions = [
      button("Add condition", adding(newCondition), { symbol: "plus" }),
      group === draft && button("Add group", adding(newGroup), { symbol: "layers" }),
    ];
    const known = (entry) => entry.conditions || entry.field in table.fields;
    group.conditions = group.conditions.filter(known);
    const lines = group.conditions.map((entry, index) => line(group, entry, index));
    return [...lines, element("div", { className: "row" }, actions)];
  }

  if (slugToAdd || !draft.conditions.length) draft.conditions.push(newCondition(slugToAdd));
  draw();
  openPopover(anchor, "Filter", content);
}
