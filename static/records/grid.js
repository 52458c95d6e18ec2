// The grid: a whole row opens its record, and a redraw keeps the person's place.
import { announce } from "../studio/js/toasts.js";

const records = document.getElementById("records");
const scroller = () => records.querySelector(".table-wrap");
let scrolledTo = 0;

records.addEventListener("click", ({ target }) => {
  if (target.closest("a") || getSelection().toString()) return;
  target.closest("tbody tr")?.querySelector(".record-title").click();
});

records.addEventListener("htmx:beforeSwap", () => {
  scrolledTo = scroller()?.scrollLeft ?? 0;
});

records.addEventListener("htmx:afterSwap", () => {
  scroller()?.scrollTo({ left: scrolledTo });
  if (document.activeElement === document.body) scroller()?.focus();
  announce(records.querySelector("#record-count, .empty h2").textContent);
});
