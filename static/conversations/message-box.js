import { readDraft, saveDraft } from "./drafts.js";

/** The author's words: free to go on typing after Send, and never lost if that is refused. */
export class MessageBox {
  constructor(studio, key) {
    this.key = key;
    this.typed = readDraft(key) ?? "";
    this.sending = [];

    studio.addEventListener("input", ({ target }) => {
      if (target.id === "message") this.set(target.value);
    });
    studio.addEventListener("move-sent", ({ target, detail }) => {
      if (target.id === "say") this.sent(detail.accepted);
    });
  }

  /** The box itself outlasts a redraw, with its caret, for as long as the page has one. */
  draw() {
    const box = document.getElementById("message");
    if (!box) return;
    box.placeholder = box.form.dataset.placeholder;
    if (box.value !== this.typed) box.value = this.typed;
  }

  set(typed) {
    this.typed = typed;
    saveDraft(this.key, lines(...this.sending, typed) || null);
    this.draw();
  }

  async sent(accepted) {
    const text = this.typed;
    this.sending.push(text);
    this.set("");
    const refused = !(await accepted);
    this.sending.shift();
    this.set(refused ? lines(text, this.typed) : this.typed);
  }
}

const lines = (...texts) => texts.filter(Boolean).join("\n");
