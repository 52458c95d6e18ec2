import { readDraft, saveDraft } from "../../conversations/drafts.js";
import { askPatiently } from "../../studio/voice/speech/server.js";

/** Sends phrases one by one. Each keeps its id through retries and reloads, so it counts once. */
export class Outbox {
  constructor(url, { onSent, onUnsent }) {
    Object.assign(this, { url, onSent, onUnsent });
    this.phrases = readDraft(url) ?? [];
    this.send();
  }

  add(text) {
    this.save([...this.phrases, { id: crypto.randomUUID(), text }]);
    this.send();
  }

  /** After a failure, later phrases are held back too, so that none jumps the queue. */
  reopen() {
    this.trouble = null;
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.phrases.length) {
      const [phrase] = this.phrases;
      this.trouble ??= await this.post(phrase);
      this.save(this.phrases.slice(1));
      if (this.trouble) this.onUnsent(phrase.text, this.trouble);
      else this.onSent();
    }
    this.sending = false;
  }

  /** Resolves to the trouble, if there is any. */
  post(phrase) {
    const body = new URLSearchParams(phrase);
    return askPatiently(this.url, { body }).catch((trouble) => trouble);
  }

  save(phrases) {
    this.phrases = phrases;
    saveDraft(this.url, phrases);
  }
}
