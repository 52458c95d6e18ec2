import "./composer.js";

for (const example of document.querySelectorAll("[data-example]")) {
  example.addEventListener("click", () => {
    const { prompt, type } = example.form.elements;
    prompt.value = example.dataset.example;
    if (type instanceof RadioNodeList) type.value = example.dataset.kind;
    prompt.dispatchEvent(new Event("input", { bubbles: true }));
    prompt.focus();
  });
}
