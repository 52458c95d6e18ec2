// Three ways to move a card: drag it, carry it with the keyboard, or tap its handle and choose.
import { keepDrawn } from "../table/drawn.js";
import "./dragging.js";
import "./keyboard.js";
import { columnOf, columns, move } from "./moving.js";

const FIRST_CARDS = 25;
const IN_HAND = ".kanban-card:is(:active, .lifted, .carried, [aria-busy]), #move-to[open]";

keepDrawn({
  isBusy: () => document.querySelector(IN_HAND),
  extra: () => {
    const shown = columns().map((column) => column.querySelectorAll(".kanban-card").length);
    return { limit: Math.max(FIRST_CARDS, ...shown) };
  },
});

document.addEventListener("click", ({ target }) => {
  const card = target.closest(".handle")?.closest(".kanban-card");
  if (!card) return;
  const dialog = document.getElementById("move-to");
  dialog.returnValue = "";
  dialog.showModal();
  dialog.addEventListener("close", () => {
    const column = dialog.returnValue && document.getElementById(dialog.returnValue);
    if (column && column !== columnOf(card)) move(card, column);
  }, { once: true });
});

// "Show more" redraws its column. Carry on from the first card that is new.
let shownBefore = null;

document.addEventListener("htmx:beforeSwap", ({ target }) => {
  shownBefore = target.matches(".column") ? target.querySelectorAll(".kanban-card").length : null;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (shownBefore !== null) target.querySelectorAll(".card-title")[shownBefore]?.focus();
});
