// Three ways to move a card: drag it, carry it with the keyboard, or tap its handle and choose.
import { announce } from "../../studio/js/toasts.js";
import "./dragging.js";
import "./keyboard.js";
import { columnOf, move } from "./moving.js";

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
  if (shownBefore !== null) {
    target.querySelectorAll(".card-title")[shownBefore]?.focus();
    return;
  }
  const counts = [...document.querySelectorAll(".column .count")];
  announce(`${counts.reduce((sum, count) => sum + Number(count.dataset.count), 0)} found.`);
});
