// Cuts a stream of sound into phrases, by comparing its loudness with that of the room.
export const RATE = 16000;
export const FRAME = RATE / 50;

const frames = (seconds) => Math.round((seconds * RATE) / FRAME);
const ROOM_MEMORY = frames(4);
const LEAD_IN = frames(0.4); // Words often start softly.
const TAIL = frames(0.3);
const LEAST_SOUND = frames(0.12);
const PAUSE = frames(0.9);
const LONG_PHRASE = frames(20); // From here on, a breath counts as a pause.
const BREATH = frames(0.2);
const LONGEST_PHRASE = frames(29);
const ABOVE_ROOM = 2.5;
const QUIETEST_VOICE = 0.004;

export class PauseFinder {
  /** `onProgress` gets the number of samples so far, and `onPhrase` those of a whole phrase. */
  constructor({ onProgress, onPhrase }) {
    Object.assign(this, { onProgress, onPhrase, levels: [] });
    this.forget();
  }

  forget() {
    this.kept = [];
    this.loud = 0;
    this.quiet = 0;
  }

  get inPhrase() {
    return this.loud >= LEAST_SOUND;
  }

  add(frame) {
    const isLoud = this.standsOut(frame);
    this.kept.push(frame);
    this.loud += isLoud;
    this.quiet = isLoud ? 0 : this.quiet + 1;

    const length = this.kept.length;
    const pause = length > LONG_PHRASE ? BREATH : PAUSE;
    if (!this.loud) this.kept = this.kept.slice(-LEAD_IN);
    else if (this.quiet >= pause || length >= LONGEST_PHRASE) this.finish();
    else if (isLoud && this.inPhrase) this.onProgress(length * FRAME);
  }

  /** End the phrase here. A click or a knock is too short to be one. */
  finish() {
    const samples = this.inPhrase ? this.soFar() : null;
    this.forget();
    if (samples) this.onPhrase(samples);
  }

  soFar() {
    const kept = this.kept.slice(0, this.kept.length - Math.max(0, this.quiet - TAIL));
    const samples = new Float32Array(kept.length * FRAME);
    kept.forEach((frame, n) => samples.set(frame, n * FRAME));
    return samples;
  }

  /** Speech has gaps, so the quietest moments of the last few seconds are the room itself. */
  standsOut(frame) {
    const level = Math.hypot(...frame) / Math.sqrt(FRAME);
    this.levels = [...this.levels.slice(-ROOM_MEMORY), level];
    const sorted = Float32Array.from(this.levels).sort();
    const room = sorted[Math.floor(sorted.length / 20)];
    return level > Math.max(QUIETEST_VOICE, room * ABOVE_ROOM);
  }
}
