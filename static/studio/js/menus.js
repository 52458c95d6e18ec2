// A menu is a <details class="menu">. This adds placement, arrow keys and ways to close it.
const GAP = 4;
const EDGE = 8;

const openMenus = () => document.querySelectorAll("details.menu[open]");

function place(menu) {
  const items = menu.querySelector(".menu-items");
  const button = menu.querySelector("summary").getBoundingClientRect();
  const { width, height } = items.getBoundingClientRect();
  const left = items.dataset.align === "start" ? button.left : button.right - width;
  const fitsBelow = button.bottom + GAP + height <= innerHeight - EDGE;
  const top = fitsBelow ? button.bottom + GAP : button.top - GAP - height;
  items.style.left = `${Math.max(EDGE, Math.min(left, innerWidth - width - EDGE))}px`;
  items.style.top = `${Math.max(EDGE, top)}px`;
}

function close(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
  menu.open = false;
}

function step(menu, by) {
  const items = [...menu.querySelectorAll(".menu-item:not(:disabled, [hidden])")];
  const at = items.indexOf(document.activeElement);
  items.at(at < 0 && by < 0 ? -1 : (at + by) % items.length)?.focus();
}

document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) {
    if (!menu.contains(target) || target.closest(".menu-item")) close(menu);
  }
  // The menu opens after this event; placing it before the next frame avoids a jump.
  requestAnimationFrame(() => openMenus().forEach(place));
}, true);

document.addEventListener("focusin", ({ target }) => {
  for (const menu of openMenus()) {
    if (!menu.contains(target) && !target.contains(menu)) menu.open = false;
  }
});

document.addEventListener("keydown", (event) => {
  const [menu] = openMenus();
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!menu || !(by || event.key === "Escape")) return;
  event.preventDefault();
  if (by) step(menu, by);
  else close(menu);
}, true);

for (const change of ["scroll", "resize"]) {
  addEventListener(change, () => openMenus().forEach(place), true);
}
