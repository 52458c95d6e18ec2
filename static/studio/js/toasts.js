import { icon } from "./icons.js";

const SHOWN_FOR_MS = 5000;
const MOST_AT_ONCE = 4;
const shelf = document.getElementById("toasts");

/** Show a short message. Errors and warnings stay until they are dismissed. */
export function toast(message, level = "success") {
  const troubling = level === "error" || level === "warning";
  const item = document.createElement("div");
  item.className = "toast";
  item.dataset.level = level;

  const text = document.createElement("p");
  text.className = "grow";
  text.dir = "auto";
  text.textContent = message;

  const dismiss = document.createElement("button");
  dismiss.className = "button ghost small icon-only";
  dismiss.setAttribute("aria-label", "Dismiss");
  dismiss.append(icon("x"));
  dismiss.addEventListener("click", () => item.remove());

  item.append(icon(troubling ? "alert" : "check-circle"), text, dismiss);
  makeRoomFor(message);
  shelf.append(item);
  if (!troubling) setTimeout(() => item.remove(), SHOWN_FOR_MS);
}

function makeRoomFor(message) {
  const shown = [...shelf.querySelectorAll(".toast")];
  shown.find((item) => item.textContent === message)?.remove();
  if (shown.length >= MOST_AT_ONCE) shown[0].remove();
}

/** Say something to screen readers only. */
export function announce(message) {
  document.getElementById("announcer").textContent = message;
}

for (const message of shelf.querySelectorAll("[data-toast]")) {
  message.remove();
  toast(message.textContent, message.dataset.toast);
}

document.addEventListener("toast", ({ detail }) => toast(detail.message, detail.level));
