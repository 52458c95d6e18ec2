// The popover that holds the plan editor's forms: where it stands, and what has the focus.

const GAP = 8;
const FIRST_INPUT = ".field :is(input, select, textarea)";

export const popover = () => document.getElementById("plan-popover");

let anchor = null;
const resizes = new ResizeObserver(place);

/** Below its anchor if it fits there, otherwise above, and always within the window. */
function place() {
  const dialog = popover();
  if (!dialog?.open || !anchor) return;
  const { width, height } = dialog.getBoundingClientRect();
  const lowest = innerHeight - height - GAP;
  const above = anchor.top - height - GAP / 2;
  // Once shown it only slides up to make room, so that a growing form does not jump about.
  anchor.chosen ??= anchor.bottom <= lowest || above < GAP ? anchor.bottom + GAP / 2 : above;
  const left = anchor.alignRight ? anchor.right - width : anchor.left;
  const clamp = (value, most) => `${Math.max(GAP, Math.min(value, most))}px`;
  dialog.style.setProperty("--top", clamp(anchor.chosen, lowest));
  dialog.style.setProperty("--left", clamp(left, innerWidth - width - GAP));
}

export function reveal(opener) {
  const dialog = popover();
  if (!dialog.open) {
    const beside = opener.closest(".plan-item, td") ?? opener;
    const { top, bottom, left, right } = beside.getBoundingClientRect();
    anchor = { top, bottom, left, right, alignRight: !beside.matches(".plan-item, td[id]") };
    dialog.showModal();
    resizes.observe(dialog);
  }
  place();
  const wanted = ['[aria-invalid="true"]', ".plan-effects", FIRST_INPUT, "[data-close]"];
  const first = wanted.map((selector) => dialog.querySelector(selector)).find(Boolean);
  first.focus();
  if (first.matches('[type="text"]:not([aria-invalid])')) first.select();
}

/** Say why a request failed, and leave what was typed where it is. */
export function fail(message) {
  const notice = popover().querySelector("[data-failure]");
  notice.querySelector("p").textContent = message;
  notice.hidden = false;
}

document.addEventListener("input", ({ target }) => {
  target.closest(".plan-form")?.setAttribute("data-typed", "");
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("#plan-pickers select:not([name$='value'])")) {
    htmx.trigger("#plan-pickers", "plan-picked");
  }
});

document.addEventListener("mousedown", (event) => {
  const dialog = popover();
  if (event.target !== dialog || dialog.querySelector("[data-typed]")) return;
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (x < left || x > right || y < top || y > bottom) dialog.close();
});

document.addEventListener("click", ({ target }) => {
  const text = target.closest(".plan-form [data-insert]")?.dataset.insert;
  if (!text) return;
  const formula = document.getElementById("plan-input-formula");
  formula.setRangeText(text, formula.selectionStart, formula.selectionEnd, "end");
  formula.focus();
});

addEventListener("resize", place);
