// What was reviewed no longer holds once an input changes, so the button asks for a new review.

const form = document.getElementById("edit");

form.addEventListener("input", () => {
  document.getElementById("review")?.remove();
  document.getElementById("proceed").textContent = "Review the change";
});

document.getElementById("review")?.scrollIntoView();
