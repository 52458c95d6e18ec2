/** A reason why dictation cannot go on, in words for the person. */
export class Trouble extends Error {
  constructor(message, { command = "", status = 0, passing = false } = {}) {
    super(message);
    this.command = command; // One that would mend it.
    this.status = status;
    this.passing = passing; // Worth another try.
  }
}

export const INSECURE =
  "Browsers allow the microphone only on a secure address. Open Sayso through https or on localhost.";
export const REFUSED =
  "The microphone is blocked. Allow it for this site in your browser's settings, then try again.";
export const NO_MICROPHONE = "No microphone was found. Connect one, then try again.";
export const IN_USE = "The microphone could not be opened. Another program may be using it.";
export const UNPLUGGED = "The microphone was disconnected.";
export const FAILED = "Dictation stopped because something went wrong. Try again.";
