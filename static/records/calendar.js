// The calendar: another month, and moving a record by dragging or by keyboard.
import { announce, toast } from "../studio/js/toasts.js";
import { postJson } from "./fetching.js";
import { keepDrawn } from "./table/drawn.js";
import { table } from "./table/state.js";

const DAYS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

let dragged = null;
const refresh = keepDrawn({ isBusy: () => dragged || document.querySelector(".entry[aria-busy]") });
const days = () => [...document.querySelectorAll(".day")];

async function move(entry, day) {
  if (!day || day.contains(entry) || entry.ariaBusy) return;
  const hadFocus = entry === document.activeElement;
  day.insertBefore(entry, day.querySelector(".more"));
  if (hadFocus) entry.focus();
  entry.ariaBusy = true;
  const { record, value: expected } = entry.dataset;
  try {
    const url = `${table.url}/calendar/${table.view.id}/move`;
    const saved = await postJson(url, { record, expected, day: day.dataset.day });
    entry.dataset.value = saved.value;
    announce(`Moved to ${day.dataset.name}.`);
    for (const notice of saved.notices) toast(notice, "warning");
  } catch (error) {
    toast(`That was not moved. ${error.message}`, "error");
  }
  entry.ariaBusy = null;
  refresh();
}

function highlight(target) {
  for (const day of days()) day.classList.toggle("drop-target", day === target);
}

document.addEventListener("dragstart", ({ target }) => {
  dragged = target.closest?.('.entry[draggable="true"]');
});

document.addEventListener("dragover", (event) => {
  const day = dragged && event.target.closest(".day");
  highlight(day);
  if (day) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  if (!dragged) return;
  event.preventDefault();
  move(dragged, event.target.closest(".day"));
});

document.addEventListener("dragend", () => {
  dragged = null;
  highlight(null);
});

document.addEventListener("keydown", (event) => {
  const entry = event.target.closest('.entry[draggable="true"]');
  if (!entry || !event.shiftKey || !(event.key in DAYS_BY_KEY)) return;
  event.preventDefault();
  move(entry, days()[days().indexOf(entry.closest(".day")) + DAYS_BY_KEY[event.key]]);
});

document.addEventListener("click", ({ target }) => {
  const month = target.closest("[data-month]")?.dataset.month;
  if (month === undefined) return;
  const url = new URL(location);
  url.searchParams.set("month", month);
  history.replaceState(null, "", url);
  refresh();
});
