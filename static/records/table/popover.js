// A panel beside its button. Escape or a click outside closes it.
import { button, element } from "../dom.js";

const GAP = 4;
const EDGE = 8;

export function openPopover(anchor, ariaLabel, content, onClose = () => {}) {
  const panel = element("div", {
    className: "popover",
    popover: "auto",
    role: "dialog",
    ariaLabel,
  });
  const at = anchor.getBoundingClientRect();
  const place = () => {
    const { width, height } = panel.getBoundingClientRect();
    const below = at.bottom + GAP;
    const top = below + height <= innerHeight - EDGE ? below : at.top - GAP - height;
    panel.style.left = `${Math.max(EDGE, Math.min(at.left, innerWidth - width - EDGE))}px`;
    panel.style.top = `${Math.max(EDGE, top)}px`;
  };
  const resizing = new ResizeObserver(place);

  panel.append(content);
  (anchor.closest(".popover, dialog") ?? document.querySelector("main")).append(panel);
  panel.showPopover();
  place();
  resizing.observe(panel);
  panel.querySelector("input, select, button, a")?.focus();

  panel.addEventListener(
    "beforetoggle",
    () => {
      resizing.disconnect();
      if (panel.contains(document.activeElement)) anchor.focus();
      onClose();
    },
    { once: true },
  );
  panel.addEventListener("toggle", ({ newState }) => newState === "closed" && panel.remove());
  return panel;
}

/** `items` are [words, icon, action]. */
export function openMenu(anchor, label, items) {
  const buttons = items.filter(Boolean).map(([words, symbol, action]) => {
    const choose = () => {
      panel.hidePopover();
      action();
    };
    return button(words, choose, { symbol, className: "menu-item" });
  });
  const panel = openPopover(anchor, label, element("div", { className: "popover-menu" }, buttons));
  panel.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(document.activeElement) + by) % buttons.length).focus();
  });
}
