// Draws the state of dictation into the composer, which the server replaces at every change.
const FELL_BACK = "Your browser's recogniser is not working.";
const LISTENERS = { browser: "your browser", whisper: "Whisper" };

// The page's own announcer is overwritten by each reply.
const announcer = Object.assign(document.createElement("p"), { className: "visually-hidden" });
announcer.setAttribute("aria-live", "polite");
document.getElementById("main").append(announcer);

function statusOf({ phase, recogniser, fellBack, status, trouble }, speaking) {
  const words = {
    off: trouble?.message ?? "",
    starting: "Starting the microphone. Allow it, if your browser asks.",
    preparing: `${status?.message}. You can type meanwhile.`,
    listening: `Listening with ${LISTENERS[recogniser]}`,
    speaking: `${speaking} The microphone is paused.`,
  }[phase];
  if (!fellBack || !words || phase === "speaking") return words;
  if (phase === "listening") return `${FELL_BACK} Whisper is listening now: please start again.`;
  return `${FELL_BACK} ${words}`;
}

/** Captions and running figures are left out: a screen reader would talk into the microphone. */
function announce(state) {
  let words = statusOf(state);
  if (state.phase === "listening" && !state.fellBack) words = "Microphone on.";
  if (state.phase === "speaking") words = "Microphone paused.";
  if (state.phase === "preparing") words = "Getting Whisper ready. You can type meanwhile.";
  if (state.phase === "off") words = `Microphone off. ${words} ${state.trouble?.command ?? ""}`;
  if (announcer.textContent !== words) announcer.textContent = words;
}

function show(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

export function draw(state, speaking = "Asking you a question.") {
  if (state.recogniser || state.trouble) announce(state);
  const line = document.getElementById("voice");
  if (!line) return;
  const { phase, caption, trouble } = state;
  const status = statusOf(state, speaking);
  line.hidden = !status && !caption;
  line.dataset.phase = trouble ? "trouble" : phase;
  show("voice-status", status);
  show("voice-command", trouble?.command ?? "");
  show("voice-caption", caption);
  show("voice-action", phase === "off" ? "Talk" : "Mute");
  // Not a class, which htmx would reset just after a redraw.
  document.getElementById("voice-toggle").toggleAttribute("data-on", phase !== "off");
  document.getElementById("voice-dismiss").hidden = !trouble;
  document.getElementById("voice-skip").hidden = phase !== "speaking";

  const progress = document.getElementById("voice-progress");
  progress.hidden = phase !== "preparing";
  if (state.status?.progress) progress.value = state.status.progress;
  else progress.removeAttribute("value");
}
