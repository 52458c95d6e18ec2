// Carrying a card by keyboard. Only the drop is saved, so no rule fires for columns on the way.
import { announce } from "../../studio/js/toasts.js";
import { columnOf, columns, isSaving, move, nameOf, place, titleOf } from "./moving.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
let carried = null;

function pickUp(card) {
  if (isSaving(card)) return;
  carried = { card, from: columnOf(card) };
  card.classList.add("carried");
  announce(`Picked up ${titleOf(card)} from ${nameOf(carried.from)}. Use the left and right arrows.`);
}

function carry(by) {
  const all = columns();
  const at = all.indexOf(columnOf(carried.card)) + by;
  if (!all[at]) return;
  place(carried.card, all[at]);
  announce(`${nameOf(all[at])}, column ${at + 1} of ${all.length}.`);
}

function putDown({ keep }) {
  const { card, from } = carried;
  carried = null;
  card.classList.remove("carried");
  if (keep && columnOf(card) !== from) {
    move(card, columnOf(card), from);
  } else {
    place(card, from);
    announce(`${titleOf(card)} stays in ${nameOf(from)}.`);
  }
}

document.addEventListener("keydown", (event) => {
  const card = event.target.closest(".handle")?.closest(".kanban-card");
  if (!card) return;
  const pressed = event.key === " " || event.key === "Enter";
  if (pressed || (carried && event.key in STEPS)) event.preventDefault();

  if (pressed && event.repeat) return;
  if (!carried) {
    if (pressed) pickUp(card);
  } else if (pressed) putDown({ keep: true });
  else if (event.key in STEPS) carry(STEPS[event.key]);
  else if (event.key === "Escape" || event.key === "Tab") putDown({ keep: false });
});

// Some browsers click a button when Space is released, whatever became of the press.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && event.target.closest(".handle")) event.preventDefault();
});

document.addEventListener("pointerdown", () => carried && putDown({ keep: false }), true);
