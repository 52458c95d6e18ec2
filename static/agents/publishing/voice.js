// Talking to a published agent, with the browser's own speech input and output.
import { browserRecogniser } from "../../studio/voice/speech/browser.js";
import { Dictation } from "../../studio/voice/speech/dictation.js";
import { Trouble } from "../../studio/voice/speech/trouble.js";
import { lines, showTrouble, state, textOf } from "./drawing.js";
import { say, speaker } from "./saying.js";

const DEAF = "This browser cannot turn speech into text. You can write instead.";
const PHASES = { starting: "Starting…", listening: "Listening…", speaking: "Speaking…" };

const microphone = document.getElementById("microphone");
const languageOf = (who) => state()[`${who}Language`];
let greeting = "";

/** The server's recogniser is for members, so here nothing stands in for the browser's. */
class BrowserDictation extends Dictation {
  fallBack() {
    this.stop(new Trouble(DEAF));
  }
}

const dictation = new BrowserDictation({
  onPhrase: say,
  onChange({ phase, caption, trouble }) {
    microphone.setAttribute("aria-pressed", phase !== "off");
    document.getElementById("caption").textContent = caption || (PHASES[phase] ?? "");
    if (trouble) showTrouble(trouble.message);
    if (phase === "listening" && greeting) readOut(greeting);
  },
});

function readOut(text) {
  greeting = "";
  const last = lines().findLast((line) => line.dataset.speaker !== "agent");
  const forRep = state().chat === "translation" && last?.dataset.speaker === "customer";
  dictation.say(text, { language: languageOf(forRep ? "rep" : "customer"), onStart() {} });
  dictation.speaking.then(() => "ended" in state() && dictation.stop());
}

function start() {
  if (!browserRecogniser()) return showTrouble(DEAF);
  showTrouble("");
  const [first, ...others] = lines();
  greeting = first?.dataset.speaker === "agent" && !others.length ? textOf(first) : "";
  dictation.start({ recogniser: "browser", language: languageOf(speaker()) });
}

microphone.addEventListener("click", () => (dictation.isOn ? dictation.stop() : start()));

document.getElementById("speaker")?.addEventListener("change", () => {
  if (!dictation.isOn) return;
  dictation.stop();
  start();
});

document.addEventListener("agent-replied", (event) => {
  if (!dictation.isOn) return;
  event.preventDefault(); // A screen reader would say it too, into the microphone.
  readOut(event.detail);
});

// The microphone must not stay open in a chat that has been closed.
addEventListener("message", ({ source, data }) => {
  if (source === parent && data?.sayso === "closed" && dictation.isOn) dictation.stop();
});
