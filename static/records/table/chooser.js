// Choosing a field's options, or records to link to, from a list that typing narrows.
import { icon } from "../../studio/js/icons.js";
import { button, element, text } from "../dom.js";
import { fetchJson } from "../fetching.js";
import { openPopover } from "./popover.js";

const STARS = ["5", "4", "3", "2", "1"].map((id) => ({ id, title: "★".repeat(id), words: id }));
const folded = (words) => words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export const isChosenFromList = (field) =>
  field.options.length > 0 || Boolean(field.suggestionsUrl) || field.type === "rating";

async function offers(field, typed) {
  if (field.suggestionsUrl) {
    return fetchJson(`${field.suggestionsUrl}?${new URLSearchParams({ search: typed })}`);
  }
  const options = field.options.map(([id, colour]) => ({ id, title: id, colour, words: id }));
  const place = ({ words }) => folded(words).indexOf(folded(typed));
  const found = (field.type === "rating" ? STARS : options).filter((each) => place(each) >= 0);
  return { results: found.sort((one, other) => Math.sign(place(one)) - Math.sign(place(other))) };
}

/**
 * `chosen` maps ids to titles. `onDone` gets the new choice, unless the person pressed Escape;
 * then the key that ended it.
 */
export function choose(anchor, field, { chosen, many, onDone }) {
  const picked = new Map(chosen);
  const input = element("input", {
    role: "combobox",
    placeholder: "Find",
    dir: "auto",
    maxLength: 200,
  });
  const list = element("div", { id: "chooser-options", role: "listbox", ariaLabel: field.label });
  const note = element("p", { className: "help", role: "status" });
  let [offered, at, searching, keep, lastKey] = [[], 0, null, false, null];

  function draw() {
    list.replaceChildren(...offered.map((offer, index) => option(offer, index)));
    list.hidden = !offered.length;
    input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
    list.children[at]?.scrollIntoView({ block: "nearest" });
  }

  function option({ id, title, colour }, index) {
    const name = colour
      ? element("span", { className: `tag ${colour}` }, text(title))
      : text(title);
    const properties = {
      id: `chooser-option-${index}`,
      className: `menu-item${index === at ? " current" : ""}`,
      role: "option",
      ariaSelected: picked.has(id),
      onmousedown: (event) => event.preventDefault(), // The input keeps the focus.
      onclick: () => pick(index),
    };
    return element("div", properties, name, picked.has(id) && icon("check"));
  }

  function search() {
    const words = input.value;
    searching = offers(field, words).then(
      ({ results, more }) => {
        if (words !== input.value) return;
        const unlisted = [...picked].filter(([id]) => !words && !results.some((r) => r.id === id));
        offered = [...unlisted.map(([id, title]) => ({ id, title })), ...results];
        at = words
          ? 0
          : Math.max(
              0,
              offered.findIndex(({ id }) => picked.has(id)),
            );
        note.textContent = more
          ? "Keep typing to find others."
          : offered.length
            ? ""
            : "Nothing matches.";
        draw();
      },
      (error) => (note.textContent = error.message),
    );
  }

  function pick(index) {
    if (!offered[index]) return;
    const { id, title } = offered[index];
    if (!many) picked.clear();
    if (!picked.delete(id)) picked.set(id, title);
    [keep, at] = [true, index];
    if (!many) return panel.hidePopover();
    input.select();
    draw();
  }

  function clear() {
    picked.clear();
    keep = true;
    panel.hidePopover();
  }

  input.ariaLabel = `Find in ${field.label}`;
  input.setAttribute("aria-controls", list.id);
  input.oninput = search;
  input.onkeydown = async (event) => {
    const { key } = event;
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Tab"].includes(key)) return;
    event.preventDefault();
    await searching;
    lastKey = event;
    if (key === "Enter" || (key === "Tab" && !many && input.value)) pick(at);
    else if (key !== "Tab") {
      at = (at + (key === "ArrowDown" ? 1 : offered.length - 1)) % (offered.length || 1);
      draw();
    }
    if (key === "Tab") panel.hidePopover();
    lastKey = null;
  };

  const done = many && button("Done", () => panel.hidePopover(), { className: "button small" });
  const actions = element("div", { className: "row between" }, button("Clear", clear), done);
  const content = element("div", { className: "chooser" }, input, list, note, actions);
  content.addEventListener("keydown", ({ key }) => (keep &&= key !== "Escape"));
  const panel = openPopover(anchor, field.label, content, () =>
    onDone(keep ? picked : null, lastKey),
  );
  search();
}
