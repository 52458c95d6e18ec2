// An input for one field's value, as a filter or an edit of many records needs it.
import { element, select, text } from "../dom.js";
import { choose, isChosenFromList } from "./chooser.js";
import { table } from "./state.js";

const YES_OR_NO = [
  ["true", "Ticked"],
  ["false", "Not ticked"],
];

function listInput(field, value, many, onChange) {
  const titles = (table.titles[field.slug] ??= {});
  let chosen = new Map([value || []].flat().map((id) => [String(id), titles[id] ?? String(id)]));
  const made = element("button", { type: "button", className: "button list-input" });
  const draw = () => made.replaceChildren(text([...chosen.values()].join(", ") || "Choose…"));
  const onDone = (picked) => {
    if (!picked) return;
    chosen = picked;
    Object.assign(titles, Object.fromEntries(chosen));
    draw();
    onChange(many ? [...chosen.keys()] : ([...chosen.keys()][0] ?? ""));
  };
  made.onclick = () => choose(made, field, { chosen, many, onDone });
  draw();
  return made;
}

/** `type` asks for a plain input of that type, whatever the field's. */
export function valueInput(field, value, onChange, { many = false, type } = {}) {
  if (field.type === "checkbox") return select("Value", YES_OR_NO, value, onChange);
  if (!type && isChosenFromList(field) && field.type !== "rating") {
    return listInput(field, value, many, onChange);
  }
  const usual = { number: "number", date: field.type === "date" ? "date" : "datetime-local" };
  const input = element("input", { type: type ?? usual[field.family] ?? "text", step: "any" });
  const oninput = () => onChange(input.value);
  return Object.assign(input, { value, oninput, ariaLabel: "Value", dir: "auto" });
}
