import { asWav, openMicrophone } from "./microphone.js";
import { PauseFinder, RATE } from "./pauses.js";
import { ask, askPatiently, wait } from "./server.js";
import { Trouble, UNPLUGGED } from "./trouble.js";

const POLL_MS = 500;
const CAPTION_EVERY = RATE;
const NOT_LOADED = 409;
const UNHEARD = "Your last words were not understood, so please say them again.";

/** Records in the browser, and has Whisper on Sayso's own server turn each phrase into words. */
export class WhisperListener {
  name = "whisper";
  queue = Promise.resolve();
  waiting = 0;
  phrases = 0;
  captioned = 0; // How many of this phrase's samples the caption covers.

  constructor({ urls, language }, events) {
    Object.assign(this, { urls, language, events });
    this.finder = new PauseFinder({
      onProgress: (length) => this.caption(length),
      onPhrase: (samples) => this.enqueue(samples),
    });
  }

  /** Someone is talking, or their words are still on the way. */
  get busy() {
    return this.finder.inPhrase || this.waiting > 0;
  }

  async start() {
    await this.loaded((status) => this.events.onPreparing(status));
    if (this.stopped) return;
    this.release = await openMicrophone({
      onFrame: (frame) => this.paused || this.finder.add(frame),
      onLost: () => this.events.onTrouble(new Trouble(UNPLUGGED)),
    });
    if (this.stopped) this.release();
    else this.events.onListening();
  }

  pause() {
    this.paused = true;
    this.finder.finish();
  }

  resume() {
    this.paused = false;
  }

  /** What was said before this moment still comes out. */
  stop() {
    this.stopped = true;
    this.release?.();
    this.finder.finish();
    return this.queue;
  }

  async loaded(onPreparing = () => {}) {
    let status = await askPatiently(this.urls.model);
    while (status.phase !== "ready" && !this.stopped) {
      if (["missing", "failed"].includes(status.phase)) throw new Trouble(status.message, status);
      onPreparing(status);
      await wait(POLL_MS);
      const method = status.phase === "idle" ? "POST" : "GET";
      status = await askPatiently(this.urls.model, { method });
    }
  }

  /** Captions give way to whole phrases, and one that fails is simply not shown. */
  async caption(length) {
    if (!this.captioned) {
      this.captioned = length;
      this.events.onCaption("…");
    }
    if (this.drafting || this.waiting || length < this.captioned + CAPTION_EVERY) return;
    const phrase = this.phrases;
    this.captioned = length;
    this.drafting = true;
    const body = asWav(this.finder.soFar());
    const draft = await ask(`${this.url}&draft`, { body }).catch(() => null);
    this.drafting = false;
    if (draft?.text && phrase === this.phrases) this.events.onCaption(`${draft.text} …`);
  }

  enqueue(samples) {
    this.phrases += 1;
    this.captioned = 0;
    this.waiting += 1;
    this.queue = this.queue.then(async () => {
      try {
        this.events.onPhrase((await this.transcribe(asWav(samples))).text);
      } catch (trouble) {
        this.events.onTrouble(new Trouble(`${trouble.message} ${UNHEARD}`));
      }
      this.waiting -= 1;
      this.events.onCaption(this.busy ? "…" : "");
    });
  }

  async transcribe(body) {
    try {
      return await askPatiently(this.url, { body });
    } catch (trouble) {
      if (trouble.status !== NOT_LOADED) throw trouble;
      await this.loaded(); // The server was restarted.
      return askPatiently(this.url, { body });
    }
  }

  get url() {
    return `${this.urls.transcribe}?${new URLSearchParams({ language: this.language })}`;
  }
}
