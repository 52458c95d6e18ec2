import { NO_MICROPHONE, REFUSED, Trouble } from "./trouble.js";

const STALLED_MS = 1800;
const END_WITHIN_MS = 2000;
const FALSE_START_MS = 1000;
const MOST_FALSE_STARTS = 3;
const HARMLESS = ["no-speech", "aborted"];
const REASONS = { "not-allowed": REFUSED, "audio-capture": NO_MICROPHONE };

export const browserRecogniser = () => window.SpeechRecognition ?? window.webkitSpeechRecognition;

/** The browser's own recogniser. It ends a session whenever it likes, so one follows another. */
export class BrowserListener {
  name = "browser";
  session = null;
  unsettled = "";
  falseStarts = 0;

  constructor({ language }, events) {
    Object.assign(this, { language, events });
  }

  get busy() {
    return this.unsettled !== "";
  }

  async start() {
    this.open();
  }

  pause() {
    this.paused = true;
    this.close();
  }

  resume() {
    this.paused = false;
    if (!this.stopped) this.open();
  }

  /** What was said before this moment still comes out. */
  stop() {
    this.stopped = true;
    return new Promise((resolve) => {
      this.onClosed = resolve;
      if (this.session) this.settle();
      else resolve();
    });
  }

  open() {
    const session = new (browserRecogniser())();
    const began = Date.now();
    session.lang = this.language;
    session.interimResults = true;
    // In continuous mode, Android repeats all that came before in each result.
    session.continuous = !navigator.userAgent.includes("Android");
    session.onstart = () => this.events.onListening();
    session.onresult = ({ results }) => this.heard([...results]);
    session.onerror = ({ error }) => this.failed(error);
    session.onend = () => this.ended(Date.now() - began);
    this.session = session;
    this.delivered = 0;
    session.start();
  }

  heard(results) {
    const fresh = results.slice(this.delivered);
    const firstOpen = fresh.findIndex((result) => !result.isFinal);
    const settled = firstOpen < 0 ? fresh : fresh.slice(0, firstOpen);
    this.delivered += settled.length;
    this.falseStarts = 0;
    this.unsettled = wordsOf(fresh.slice(settled.length));
    for (const result of settled) this.events.onPhrase(wordsOf([result]));
    this.events.onCaption(this.unsettled);

    // Safari settles nothing until it is stopped.
    if (this.stopped) return;
    clearTimeout(this.timer);
    if (this.unsettled) this.timer = setTimeout(() => this.settle(), STALLED_MS);
  }

  settle() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ended(Infinity), END_WITHIN_MS);
    this.session.stop();
  }

  failed(error) {
    if (HARMLESS.includes(error)) return;
    this.close();
    if (this.stopped) return;
    if (REASONS[error]) this.events.onTrouble(new Trouble(REASONS[error]));
    else this.events.onUnavailable();
  }

  ended(lasted) {
    this.falseStarts = lasted < FALSE_START_MS ? this.falseStarts + 1 : 0;
    this.close();
    if (this.stopped || this.paused) return;
    if (this.falseStarts >= MOST_FALSE_STARTS) this.events.onUnavailable();
    else this.open();
  }

  /** Words that the browser never settled are a phrase all the same. */
  close() {
    const { session, unsettled } = this;
    if (!session) return;
    clearTimeout(this.timer);
    session.onstart = session.onresult = session.onerror = session.onend = null;
    session.abort();
    this.session = null;
    this.unsettled = "";
    this.events.onPhrase(unsettled);
    this.events.onCaption("");
    this.onClosed?.();
  }
}

const wordsOf = (results) => results.map(([best]) => best.transcript.trim()).join(" ").trim();
