import { icon } from "../studio/js/icons.js";

export const byId = (id) => document.getElementById(id);

/** An element with these properties and children. Text stays text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const text = (words) => element("span", { className: "truncate", dir: "auto" }, words);

export function button(label, onclick, { symbol, className = "button ghost small" } = {}) {
  return element("button", { type: "button", className, onclick }, symbol && icon(symbol), label);
}

export function iconButton(symbol, ariaLabel, onclick) {
  const className = "button ghost small icon-only";
  return element("button", { type: "button", className, ariaLabel, onclick }, icon(symbol));
}

/** `choices` are pairs of a value and its words. */
export function select(ariaLabel, choices, value, onChange) {
  const options = choices.map(([key, words]) => new Option(words, key, false, key === value));
  const made = element("select", { ariaLabel }, options);
  made.onchange = () => onChange(made.value);
  return made;
}

/** Redraw, and leave the focus on the control that is in the same place afterwards. */
export function redraw(parent, ...children) {
  const controls = () => [...parent.querySelectorAll("button, input, select")];
  const at = controls().indexOf(document.activeElement);
  parent.replaceChildren(...children.flat().filter(Boolean));
  if (at >= 0) (controls()[at] ?? controls().at(-1))?.focus();
}

export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
