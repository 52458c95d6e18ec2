// A move shows at once. The server then confirms it, or the card goes back.
import { announce, toast } from "../../studio/js/toasts.js";
import { fetchJson } from "../fetching.js";

export const columns = () => [...document.querySelectorAll(".column")];
export const columnOf = (card) => card.closest(".column");
export const nameOf = (column) => column.getAttribute("aria-label");
export const titleOf = (card) => card.querySelector(".card-title").textContent;
export const isSaving = (card) => card.hasAttribute("aria-busy");

function addToCount(column, by) {
  const count = column.querySelector(".count");
  count.dataset.count = Number(count.dataset.count) + by;
  count.textContent = count.dataset.count;
}

/** Put a card in a column, on screen only. Cards are in order of age, as after a reload. */
export function place(card, column) {
  if (!card.isConnected || columnOf(card) === column) return;
  const hadFocus = card.contains(document.activeElement);
  const list = column.querySelector(".cards");
  const id = Number(card.dataset.record);
  addToCount(columnOf(card), -1);
  addToCount(column, 1);
  list.insertBefore(card, [...list.children].find((c) => Number(c.dataset.record) > id) ?? null);
  if (hadFocus) card.querySelector(".handle").focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function redraw(card, html) {
  const hadFocus = card.contains(document.activeElement);
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  card.replaceChildren(...fresh.content.firstElementChild.childNodes);
  if (hadFocus) card.querySelector(".handle").focus({ preventScroll: true });
}

export async function move(card, column, from = columnOf(card)) {
  if (isSaving(card)) return;
  const url = card.closest(".board").dataset.moveUrl;
  const body = new URLSearchParams({
    record: card.dataset.record,
    option: column.dataset.option,
    from: from.dataset.option,
  });
  place(card, column);
  card.setAttribute("aria-busy", "true");
  try {
    const saved = await fetchJson(url, { method: "POST", body });
    const landed = columns().find((other) => other.dataset.option === saved.option) ?? column;
    redraw(card, saved.card);
    place(card, landed);
    announce(`${titleOf(card)} moved to ${nameOf(landed)}.`);
    if (landed !== column) toast(`A rule moved “${titleOf(card)}” to ${nameOf(landed)}.`);
    for (const notice of saved.notices) toast(notice, "warning");
  } catch (error) {
    place(card, document.getElementById(from.id) ?? from);
    toast(`“${titleOf(card)}” is back in ${nameOf(from)}. ${error.message}`, "error");
  } finally {
    card.removeAttribute("aria-busy");
  }
}
