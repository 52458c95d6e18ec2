// The Connect dialog, which the preview's own "Choose fields" buttons open too.
const dialog = document.getElementById("connect");
const body = document.getElementById("connections");

export function offerChoices(preview) {
  preview.ready.then(() => {
    preview.page.addEventListener("click", ({ target }) => {
      const { connection, kind } = target.dataset;
      if (!connection) return;
      dialog.showModal();
      const url = `${dialog.dataset[`${kind}Url`]}?section=${connection}`;
      htmx.ajax("GET", url, { source: body, target: body });
    });
  });
}

document.body.addEventListener("connected", () => dialog.close());
dialog.addEventListener("close", () => body.replaceChildren());

// A button that has just been swapped away must not leave the keyboard outside the dialog.
body.addEventListener("htmx:afterSettle", () => {
  if (!dialog.contains(document.activeElement)) document.getElementById("connect-title").focus();
});
