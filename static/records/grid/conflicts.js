// Shows both values when a colleague has changed the same cell.
import { byId, element } from "../dom.js";
import { table } from "../table/state.js";

function clash({ title, field, by, theirs_text: theirs, yours_text: yours }) {
  const value = (words) =>
    element("dd", { className: words ? "prose" : "muted", dir: "auto" }, words || "Empty");
  return element("div", { className: "stack tight" }, [
    element("h3", { dir: "auto" }, `${title} · ${table.fields[field].label}`),
    element(
      "dl",
      {},
      element("dt", { dir: "auto" }, by),
      value(theirs),
      element("dt", {}, "You"),
      value(yours),
    ),
  ]);
}

/** Resolves to true if the person wants their own values. */
export function chooseMine(clashes) {
  const dialog = byId("conflict");
  dialog.querySelector(".clashes").replaceChildren(...clashes.map(clash));
  dialog.returnValue = "";
  dialog.showModal();
  // Not on a button: someone who is typing on must not answer by accident.
  Object.assign(dialog, { tabIndex: -1 }).focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "mine"), { once: true });
  });
}
