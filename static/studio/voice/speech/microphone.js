import { RATE } from "./pauses.js";
import { IN_USE, NO_MICROPHONE, REFUSED, Trouble } from "./trouble.js";

const WANTED = { audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true } };
const REASONS = { NotAllowedError: REFUSED, SecurityError: REFUSED, NotFoundError: NO_MICROPHONE };

/** Calls `onFrame` 50 times a second. Resolves to a function that lets the microphone go. */
export async function openMicrophone({ onFrame, onLost }) {
  const stream = await navigator.mediaDevices.getUserMedia(WANTED).catch((error) => {
    throw new Trouble(REASONS[error.name] ?? IN_USE);
  });
  const [track] = stream.getAudioTracks();
  track.addEventListener("ended", onLost);
  try {
    const context = new AudioContext();
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    const frames = new AudioWorkletNode(context, "frames");
    frames.port.onmessage = ({ data }) => onFrame(data);
    // The node plays nothing, but some browsers run only what leads to the speakers.
    context.createMediaStreamSource(stream).connect(frames).connect(context.destination);
    return () => {
      frames.port.onmessage = null;
      track.stop();
      context.close();
    };
  } catch (error) {
    track.stop();
    throw error;
  }
}

export function asWav(samples) {
  const size = samples.length * 2;
  const pcm = Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample)) * 32767);
  const format = [Uint16Array.of(1, 1), Uint32Array.of(RATE, RATE * 2), Uint16Array.of(2, 16)];
  const header = ["RIFF", Uint32Array.of(36 + size), "WAVEfmt ", Uint32Array.of(16), ...format];
  return new Blob([...header, "data", Uint32Array.of(size), pcm], { type: "audio/wav" });
}
