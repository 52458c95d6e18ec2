// Small courtesies for forms: no double sending, focus on the first error, and copy buttons.
import { toast } from "./toasts.js";

// If the page is still here by then, the answer was a download or the person pressed Stop.
const BUSY_FOR_MS = 15000;

function setBusy(form, busy) {
  form.toggleAttribute("data-sending", busy);
  if (!busy) form.querySelector(".busy")?.classList.remove("busy");
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("data-sending")) return event.preventDefault();
  setBusy(form, true);
  event.submitter?.classList.add("busy");
  setTimeout(() => setBusy(form, false), BUSY_FOR_MS);
});

addEventListener("pageshow", () => {
  document.querySelectorAll("form[data-sending]").forEach((form) => setBusy(form, false));
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    toast("Copied.");
  } catch {
    source.select?.();
    toast("The browser would not copy it. Select it and copy it yourself.", "warning");
  }
});

document.querySelector('[aria-invalid="true"]')?.focus();
