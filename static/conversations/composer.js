/** Enter sends, and Shift+Enter starts a new line. Touch keyboards have no Shift, so keep Enter. */
const hasKeyboard = matchMedia("(pointer: fine)");

document.addEventListener("keydown", (event) => {
  const box = event.target;
  const plainEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (!plainEnter || !box.matches("[data-composer]") || !hasKeyboard.matches) return;
  event.preventDefault();
  const canSend = [...box.form.elements].some((element) => element.type === "submit");
  if (canSend) box.form.requestSubmit();
});
