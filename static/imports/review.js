// A choice redraws the review. Typing does not, since that would take the text from under the caret.
document.addEventListener("change", ({ target }) => {
  if (target.matches("#review select, #review [type=radio]")) {
    target.form.dispatchEvent(new Event("chosen"));
  }
});

// Enter in a name would otherwise start the import.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#review input")) {
    event.preventDefault();
    event.target.form.dispatchEvent(new Event("chosen"));
  }
});
