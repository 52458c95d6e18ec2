// The plan editor. The server draws everything; this keeps the author's place while it does.
import { failureMessage, OFFLINE } from "../studio/js/requests.js";
import { announce, toast } from "../studio/js/toasts.js";
import { fail, popover, reveal } from "./plan-popover.js";

const card = () => document.getElementById("plan-card");
const sections = () => [...card().querySelectorAll("[data-section]")];

let opener = null; // The control that began the present edit.
let before = null; // How the card stood before it was redrawn.

function remember() {
  const scrolled = [];
  for (let box = card().parentElement; box; box = box.parentElement) {
    scrolled.push([box, box.scrollTop]);
  }
  const tables = sections().map((section) => [
    section.dataset.section,
    { open: section.open, left: section.querySelector(".plan-grid")?.scrollLeft ?? 0 },
  ]);
  return { scrolled, tables: new Map(tables) };
}

function restore({ scrolled, tables }) {
  for (const section of sections()) {
    const { open, left } = tables.get(section.dataset.section) ?? { open: true, left: 0 };
    section.open = open;
    section.querySelector(".plan-grid")?.scrollTo({ left });
  }
  for (const [box, top] of scrolled) box.scrollTop = top;
}

/** The opener has been replaced, moved or removed, so look for what stands in for it. */
function refocus() {
  if (!opener) return;
  const { next = opener.id, fallback } = opener.dataset;
  const controls = [next, fallback].map((id) => document.getElementById(id));
  controls.find((control) => control && !control.disabled)?.focus({ preventScroll: true });
}

function showTable(place) {
  const table = card().querySelector(`.plan-table[data-table="${place}"]`);
  const section = table.querySelector("details");
  if (section) section.open = true;
  table.scrollIntoView({ block: section ? "start" : "center" });
  if (section) section.querySelector("summary").focus({ preventScroll: true });
  else table.querySelector(".plan-opener").click();
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#plan-card") || target.closest("button, summary, td")) return;
  const node = target.closest(".plan-node");
  if (node) return showTable(node.dataset.table);
  // A whole row answers to a click, unless its text is being selected.
  const row = target.closest(".plan-item, .plan-table:not(:has(details))");
  if (row && getSelection().isCollapsed) row.querySelector(".plan-opener")?.click();
});

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.matches("#plan-card [id]")) opener = target;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "plan-card") before = remember();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "plan-popover") reveal(opener);
  if (target.id === "plan-card") {
    restore(before);
    if (!popover().open) refocus();
  }
});

document.addEventListener("plan-edited", ({ detail }) => {
  popover().close();
  refocus();
  announce(`Saved. ${detail.said}`);
});

document.addEventListener(
  "close",
  ({ target }) => {
    if (target.id !== "plan-popover" || target.open) return;
    target.replaceChildren();
    // A stale form's opener is gone, so the browser has nowhere to return the focus to.
    if (document.activeElement === document.body) refocus();
  },
  true,
);

function catchUp() {
  const target = card();
  htmx.ajax("GET", target.dataset.latest, { source: target, target, swap: "outerHTML settle:0ms" });
}

/** An open popover would hide a toast, so it shows the message itself. */
function report(xhr) {
  const type = xhr.getResponseHeader("Content-Type");
  const message = xhr.status ? failureMessage(xhr.status, type, xhr.responseText) : OFFLINE;
  const stale = xhr.status === 409;
  if (popover().open) fail(stale ? `${message} Close this to see the plan as it is now.` : message);
  else toast(message, "error");
  if (stale) setTimeout(catchUp);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError || !detail.target.closest("#plan-editor")) return;
  detail.isError = false;
  if (detail.target !== card()) report(detail.xhr);
});

document.addEventListener(
  "htmx:sendError",
  (event) => {
    if (!event.target.closest("#plan-popover")) return;
    event.stopPropagation();
    report(event.detail.xhr);
  },
  true,
);
