// Editing text where it stands. A text is marked unsaved until the server has it, and no new
// version overwrites a text so marked.
import { csrfToken } from "../studio/js/csrf.js";
import { OFFLINE, failureMessage } from "../studio/js/requests.js";
import { announce, toast } from "../studio/js/toasts.js";

// Some browsers keep a typed line break as an element, which only innerText reads.
const wordsOf = (text) => (text.children.length ? text.innerText : text.textContent);

export class Editor {
  constructor(preview, { textUrl, removeUrl }) {
    Object.assign(this, { preview, textUrl, removeUrl });
    this.saved = Promise.resolve();
    this.waiting = 0;
    this.interrupted = null;

    preview.ready.then(() => {
      const { page } = preview;
      page.addEventListener("input", ({ target }) => (target.dataset.unsaved = ""));
      page.addEventListener("keydown", (event) => this.pressed(event));
      page.addEventListener("focusout", ({ target }) => this.interrupted || this.save(target));
      page.addEventListener("click", ({ target }) => this.remove(target.dataset.remove));
    });
    preview.addEventListener("drawing", () => this.holdOn());
    preview.addEventListener("drawn", () => this.carryOn());
    addEventListener("beforeunload", (event) => this.unsaved.length && event.preventDefault());
  }

  get isSaving() {
    return this.waiting > 0;
  }

  get unsaved() {
    return [...this.preview.page.querySelectorAll("[data-unsaved]")];
  }

  pressed(event) {
    const text = event.target;
    if (!text.dataset.text || event.isComposing) return;
    if (event.key === "Escape") {
      delete text.dataset.unsaved;
      this.preview.refresh();
    } else if (event.key === "Enter" && !(event.shiftKey && text.ariaMultiLine === "true")) {
      event.preventDefault();
      text.blur();
    }
  }

  save(text) {
    if (!("unsaved" in text.dataset)) return;
    const words = wordsOf(text);
    this.send(this.textUrl, { address: text.dataset.text, text: words }, (accepted) => {
      text.ariaInvalid = accepted ? null : "true";
      if (!accepted) return;
      if (wordsOf(text) === words) delete text.dataset.unsaved;
      announce("Saved.");
    });
  }

  remove(item) {
    if (item) this.send(this.removeUrl, { item });
  }

  send(url, fields, then) {
    this.waiting += 1;
    this.saved = this.saved.then(async () => {
      const accepted = await post(url, fields);
      then?.(accepted);
      this.waiting -= 1;
      if (accepted) this.preview.refresh();
      document.body.dispatchEvent(new Event("page-changed"));
    });
  }

  holdOn() {
    this.interrupted = this.unsaved.map((text) => ({ text, words: wordsOf(text) }));
  }

  /** If a turn took away a text that was being edited, hand back what was typed. */
  carryOn() {
    const lost = this.interrupted.filter(({ text }) => !text.isConnected);
    this.interrupted = null;
    if (!lost.length) return;
    document.getElementById("stray-text").value = lost.map(({ words }) => words).join("\n\n");
    document.getElementById("stray").showModal();
  }
}

/** Resolves to whether the server accepted it, and says why not. */
async function post(url, fields) {
  try {
    const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
    const response = await fetch(url, { method: "POST", headers, body: new URLSearchParams(fields) });
    if (response.status === 204) return true;
    const status = response.headers.has("HX-Redirect") ? 403 : response.status;
    toast(failureMessage(status, response.headers.get("Content-Type"), await response.text()), "error");
  } catch {
    toast(OFFLINE, "error");
  }
  return false;
}
