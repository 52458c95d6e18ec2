// Opens and closes <dialog>s, and asks before anything marked data-confirm or hx-confirm.

/** Resolves to true if the person agrees. */
export function confirmed(text, { confirmTitle, confirmLabel } = {}) {
  const dialog = document.getElementById("confirm");
  document.getElementById("confirm-title").textContent = confirmTitle ?? "Are you sure?";
  document.getElementById("confirm-text").textContent = text;
  document.getElementById("confirm-yes").textContent = confirmLabel ?? "Delete";
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

function openArrivals() {
  for (const dialog of document.querySelectorAll("dialog[data-open]")) {
    delete dialog.dataset.open;
    dialog.showModal();
  }
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-dialog]");
  if (opener) document.getElementById(opener.dataset.dialog).showModal();
  target.closest("[data-close]")?.closest("dialog")?.close();
});

const agreed = new WeakSet();

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.confirm || agreed.delete(form)) return;
  event.preventDefault();
  event.stopPropagation();
  if (await confirmed(form.dataset.confirm, form.dataset)) {
    agreed.add(form);
    form.requestSubmit(event.submitter);
  }
}, true);

document.addEventListener("htmx:confirm", async (event) => {
  const { question, elt, issueRequest } = event.detail;
  if (!question) return;
  event.preventDefault();
  if (await confirmed(question, elt.dataset)) issueRequest(true);
});

document.addEventListener("htmx:load", openArrivals);
openArrivals();
