// Dragging a card. A finger drags by the handle, or after holding still: a swipe must scroll.
import { columnOf, columns, isSaving, move } from "./moving.js";

const SLACK_PX = 6;
const HOLD_MS = 350;
const EDGE_PX = 48;
const SCROLL_PX_PER_FRAME = 10;

let drag = null;

function lift() {
  const box = drag.card.getBoundingClientRect();
  drag.ghost = drag.card.cloneNode(true);
  drag.ghost.classList.add("ghost-card");
  drag.ghost.inert = true;
  Object.assign(drag.ghost.style, {
    left: `${box.left}px`,
    top: `${box.top}px`,
    width: `${box.width}px`,
  });
  document.body.append(drag.ghost);
  drag.card.classList.add("lifted");
  follow(drag);
}

/** Runs every frame, so that the board keeps scrolling while the pointer rests at its edge. */
function follow(current) {
  if (drag !== current) return;
  const { left, right } = drag.board.getBoundingClientRect();
  const edge = (drag.x > right - EDGE_PX) - (drag.x < left + EDGE_PX);
  if (Math.sign(drag.x - drag.startX) === edge || drag.scrolled) {
    drag.board.scrollLeft += edge * SCROLL_PX_PER_FRAME;
    drag.scrolled ||= edge !== 0;
  }
  drag.ghost.style.translate = `${drag.x - drag.startX}px ${drag.y - drag.startY}px`;
  highlight(columnUnderPointer());
  requestAnimationFrame(() => follow(current));
}

function columnUnderPointer() {
  return document.elementFromPoint(drag.x, drag.y)?.closest(".column");
}

function highlight(target) {
  for (const column of columns()) column.classList.toggle("drop-target", column === target);
}

function end() {
  if (!drag) return;
  clearTimeout(drag.hold);
  drag.ghost?.remove();
  drag.card.classList.remove("lifted");
  highlight(null);
  drag = null;
}

/** Letting go over a link or the handle is not a click on it. */
function swallowClick() {
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

document.addEventListener("pointerdown", (event) => {
  const { target, clientX: x, clientY: y } = event;
  const card = target.closest(".kanban-card:has(.handle)");
  end();
  if (!card || event.button !== 0 || !event.isPrimary || isSaving(card)) return;
  drag = { card, board: card.closest(".board"), startX: x, startY: y, x, y };
  if (event.pointerType === "touch" && !target.closest(".handle")) {
    drag.hold = setTimeout(lift, HOLD_MS);
  }
});

document.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
  if (!drag) return;
  Object.assign(drag, { x, y });
  if (drag.ghost || Math.hypot(x - drag.startX, y - drag.startY) < SLACK_PX) return;
  if (drag.hold) end();
  else lift();
});

document.addEventListener("pointerup", () => {
  if (!drag?.ghost) return end();
  const { card } = drag;
  const column = columnUnderPointer();
  end();
  swallowClick();
  if (column && card.isConnected && column !== columnOf(card)) move(card, column);
});

document.addEventListener("pointercancel", end);
document.addEventListener("keydown", ({ key }) => key === "Escape" && end());

document.addEventListener("touchmove", (event) => drag?.ghost && event.preventDefault(), {
  passive: false,
});
document.addEventListener("dragstart", (event) => drag && event.preventDefault());
document.addEventListener("contextmenu", (event) => drag?.hold && event.preventDefault());
