// The columns panel: which are shown, and in what order.
import { icon } from "../../studio/js/icons.js";
import { element, iconButton, text } from "../dom.js";
import { openPopover } from "./popover.js";
import { changeLayout, moveColumn, table } from "./state.js";

export function openColumns(anchor) {
  const content = element("div", { className: "column-list" });

  function line({ field: slug, hidden }) {
    // Looked up each time, as a colleague's change replaces the columns.
    const place = () => table.view.columns.findIndex((column) => column.field === slug);
    const { label, icon: symbol } = table.fields[slug];
    const box = element("input", { type: "checkbox", checked: !hidden });
    box.onchange = () => {
      table.view.columns[place()].hidden = !box.checked;
      changeLayout();
    };
    const mover = (by, arrow, way) =>
      iconButton(arrow, `Move ${label} ${way}`, ({ currentTarget }) => {
        moveColumn(table.view.columns[place()], table.view.columns[place() + by]);
        made.remove();
        content.insertBefore(made, content.children[place() - 1] ?? null);
        currentTarget.focus();
      });
    const name = element("label", { className: "check grow" }, box, icon(symbol), text(label));
    const made = element(
      "div",
      {},
      name,
      mover(-1, "chevron-up", "up"),
      mover(1, "chevron-down", "down"),
    );
    return made;
  }

  const others = table.view.columns.slice(1);
  content.append(...(others.length ? others.map(line) : ["This table has only its title."]));
  openPopover(anchor, "Columns", content);
}
