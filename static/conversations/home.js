import "./composer.js";
import { BRIEF, readDraft, saveDraft } from "./drafts.js";

const prompt = document.getElementById("prompt");
const oneShot = document.getElementById("one-shot");
const examples = document.querySelectorAll("[data-example]");

/** The hint, the examples and the controls all follow what is chosen. */
function followKind() {
  const kind = prompt.form.querySelector("[name=type]:checked");
  prompt.placeholder = kind.dataset.hint;
  prompt.required = !("startsBlank" in kind.dataset);
  document.getElementById("kind-summary").textContent = kind.dataset.summary;
  oneShot.hidden = oneShot.control.disabled = !("oneShot" in kind.dataset);
  const names = [...prompt.form.elements.files.files].map((file) => file.name);
  const attached = names.length > 1 ? `${names.length} files` : names[0];
  document.getElementById("attach-label").textContent = attached ?? "Attach";
  const blank = !prompt.required && !prompt.value.trim();
  document.getElementById("start-label").textContent = blank ? "Start blank" : "Start";
  for (const example of examples) example.hidden = example.dataset.kind !== kind.value;
}

for (const example of examples) {
  example.addEventListener("click", () => {
    prompt.value = example.dataset.example;
    prompt.dispatchEvent(new Event("input", { bubbles: true }));
    prompt.focus();
  });
}

if (prompt) {
  prompt.value ||= readDraft(BRIEF) ?? "";
  prompt.addEventListener("input", () => saveDraft(BRIEF, prompt.value));
  prompt.form.addEventListener("input", followKind);
  addEventListener("pageshow", followKind);
  followKind();
}
