/**
 * Sends the author's moves, in order.
 *
 * A redraw replaces every form, and htmx drops a waiting request whose element has gone. So each
 * move travels on an element of its own, holding what the page showed when the move was made.
 */
const studio = document.getElementById("studio");
const outbox = document.getElementById("outbox");

/** Resolves to whether the server accepted the move. */
function send(form) {
  const values = new FormData(form);
  for (const seen of studio.querySelectorAll("#revision, #panel input[name=version]")) {
    values.set(seen.name, seen.value);
  }
  const courier = outbox.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    courier.addEventListener("move-accepted", () => resolve(true));
    courier.addEventListener("htmx:afterRequest", () => {
      resolve(false);
      setTimeout(() => courier.remove()); // It has yet to report a lost connection.
    });
    htmx.ajax("POST", form.dataset.move, { source: courier, values })?.catch(() => {});
  });
}

studio.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.move || event.defaultPrevented) return;
  event.preventDefault();
  if (outbox.childElementCount && !("anyTime" in form.dataset)) return;
  const accepted = send(form);
  event.submitter?.classList.add("busy");
  accepted.then(() => event.submitter?.classList.remove("busy"));
  form.dispatchEvent(new CustomEvent("move-sent", { bubbles: true, detail: { accepted } }));
});

// The second half of a double click would land on whatever took the button's place, such as Stop.
studio.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.form?.dataset.move) event.preventDefault();
});
