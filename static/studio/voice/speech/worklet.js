// Runs on the audio thread, and passes on the microphone's sound as 16 kHz frames.
import { FRAME, RATE } from "./pauses.js";

class Frames extends AudioWorkletProcessor {
  frame = new Float32Array(FRAME);
  filled = 0;
  sum = 0;
  count = 0;
  due = 0;

  /** Each new sample is the mean of those that it replaces, which keeps high notes from folding. */
  process([[samples = []]]) {
    for (const sample of samples) {
      this.sum += sample;
      this.count += 1;
      this.due += RATE;
      if (this.due < sampleRate) continue;
      for (; this.due >= sampleRate; this.due -= sampleRate) this.write(this.sum / this.count);
      this.sum = this.count = 0;
    }
    return true;
  }

  write(sample) {
    this.frame[this.filled] = sample;
    this.filled = (this.filled + 1) % FRAME;
    if (this.filled === 0) this.port.postMessage(this.frame);
  }
}

registerProcessor("frames", Frames);
