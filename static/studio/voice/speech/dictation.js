// Phrases come out, and a text to speak goes in. Nothing in this folder knows about pages.
import { BrowserListener, browserRecogniser } from "./browser.js";
import { wait } from "./server.js";
import { speak } from "./speaker.js";
import { FAILED, INSECURE, Trouble } from "./trouble.js";
import { WhisperListener } from "./whisper.js";

const IDLE_MINUTES = 5;
const IDLE = `The microphone went off after ${IDLE_MINUTES} minutes without a word.`;
const ECHO_MS = 250;
const POLL_MS = 100;

export class Dictation {
  /** `phase` is off, starting, preparing, listening or speaking. */
  state = { phase: "off", caption: "" };
  listener = null;
  speaking = Promise.resolve();

  constructor({ urls, onPhrase, onChange }) {
    Object.assign(this, { urls, onPhrase, onChange });
  }

  get isOn() {
    return this.state.phase !== "off";
  }

  /** `recogniser` is "browser" or "whisper". Whisper stands in for a browser's that fails. */
  start({ recogniser, language }) {
    if (this.isOn) return;
    this.language = language;
    this.update({ phase: "starting", trouble: null, fellBack: false });
    const useBrowser = recogniser === "browser" && browserRecogniser();
    if (isSecureContext) this.listenWith(useBrowser ? BrowserListener : WhisperListener);
    else this.stop(new Trouble(INSECURE));
  }

  stop(trouble = null) {
    const { listener } = this;
    this.listener = null;
    this.hush();
    clearTimeout(this.idle);
    this.update({ phase: "off", trouble });
    // A later session's phrases must not overtake this one's last.
    this.drained = Promise.all([this.drained, listener?.stop()]);
  }

  /** Speaks once the person has finished their phrase, with the microphone paused. */
  say(text, { language, onStart }) {
    this.hush();
    this.speech = new AbortController();
    const { signal } = this.speech;
    this.speaking = this.speaking.then(async () => {
      const { listener } = this;
      while (listener?.busy && !signal.aborted) await wait(POLL_MS);
      if (signal.aborted || this.state.phase !== "listening") return;
      onStart();
      listener.pause();
      this.update({ phase: "speaking" });
      await speak(text, { language, signal }).catch(console.warn);
      await wait(ECHO_MS);
      if (listener !== this.listener) return;
      listener.resume();
      this.update({ phase: "listening" });
    });
  }

  hush() {
    this.speech?.abort();
  }

  async listenWith(Listener) {
    const ifCurrent = (act) => (value) => listener === this.listener && act(value);
    const listener = new Listener(this, {
      onPreparing: ifCurrent((status) => this.update({ phase: "preparing", status })),
      onListening: ifCurrent(() => this.listening()),
      onUnavailable: ifCurrent(() => this.fallBack()),
      onCaption: (caption) => this.update({ caption }),
      onPhrase: (text) => text && this.heard(text),
      onTrouble: (trouble) => this.stop(trouble),
    });
    this.listener = listener;
    this.update({ phase: "starting", recogniser: listener.name });
    try {
      await this.drained;
      if (listener === this.listener) await listener.start();
    } catch (error) {
      if (!(error instanceof Trouble)) console.error(error);
      const trouble = error instanceof Trouble ? error : new Trouble(FAILED);
      if (listener === this.listener) this.stop(trouble);
    }
  }

  listening() {
    if (!["starting", "preparing"].includes(this.state.phase)) return;
    this.restartIdleClock();
    this.update({ phase: "listening" });
  }

  fallBack() {
    this.hush();
    this.update({ phase: "starting", fellBack: true });
    this.listenWith(WhisperListener);
  }

  heard(text) {
    if (this.isOn) this.restartIdleClock();
    this.onPhrase(text);
    this.update({ fellBack: false });
  }

  restartIdleClock() {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.stop(new Trouble(IDLE)), IDLE_MINUTES * 60_000);
  }

  update(changes) {
    this.state = { ...this.state, ...changes };
    this.onChange(this.state);
  }
}
