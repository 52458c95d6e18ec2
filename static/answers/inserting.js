// A button with data-insert writes its text at the cursor. The enclosing data-insert-into names the
// inputs that it may write in: the one last used, or else the first.

let lastUsed = "";

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("input, textarea")) lastUsed = target.id;
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-insert]");
  if (!button) return;
  const ids = button.closest("[data-insert-into]").dataset.insertInto.split(" ");
  const input = document.getElementById(ids.includes(lastUsed) ? lastUsed : ids[0]);
  const text = button.dataset.insert;
  input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
  if (text.endsWith("()") && text !== "today()") input.selectionEnd -= 1;
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
