// Try it by voice: each phrase is sent to the agent, and each reply is read out.
import { draw } from "../studio/voice/controls.js";
import { choose, mustAsk, remember, settings } from "../studio/voice/settings.js";
import { Dictation } from "../studio/voice/speech/dictation.js";
import { joinSpelled } from "../studio/voice/speech/spelling.js";
import { say, speaker } from "./try.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const names = new Intl.DisplayNames(["en"], { type: "language", fallback: "none" });
const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
const lines = () => document.getElementById("try-lines");
let greeting = "";

const dictation = new Dictation({
  urls: document.getElementById("voice-dialog").dataset,
  onPhrase: (text) => say(joinSpelled(text)),
  onChange(state) {
    if (state.fellBack && state.phase === "listening") remember({ recogniser: "whisper" });
    draw(state, "The agent is speaking.");
    if (state.phase === "listening" && greeting) readOut(greeting);
  },
});

/** A draft names its languages in English; speech needs their codes. */
function languageOf(who) {
  const name = lines()?.dataset[`${who}Language`].toLowerCase();
  const code = codes.find((each) => names.of(each)?.toLowerCase() === name);
  const own = settings().language;
  return code && !own.startsWith(code) ? Intl.getCanonicalLocales(code)[0] : own;
}

function readOut(text) {
  greeting = "";
  // A translation is for whoever did not speak last.
  const last = [...lines().querySelectorAll(".chat-line:not([data-speaker=agent])")].at(-1);
  const forRep = lines().dataset.chat === "translation" && last?.dataset.speaker === "customer";
  dictation.say(text, { language: languageOf(forRep ? "rep" : "customer"), onStart() {} });
  dictation.speaking.then(() => "ended" in lines().dataset && dictation.stop());
}

function start() {
  const only = lines()?.querySelectorAll(".chat-bubble p");
  greeting = only?.length === 1 && !("working" in lines().dataset) ? only[0].textContent : "";
  dictation.start({ ...settings(), language: languageOf(speaker()) });
}

function restart() {
  if (!dictation.isOn) return;
  dictation.stop();
  start();
}

const buttons = {
  async "voice-toggle"() {
    if (dictation.isOn) dictation.stop();
    else if (!mustAsk() || (await choose("Start listening"))) start();
  },
  "voice-settings": async () => (await choose("Save")) && restart(),
  "voice-skip": () => dictation.hush(),
  "voice-dismiss": () => dictation.stop(),
};

document.addEventListener("click", ({ target }) => buttons[target.closest("button")?.id]?.());
document.addEventListener("change", ({ target }) => target.name === "speaker" && restart());

document.addEventListener("agent-replied", (event) => {
  if (!dictation.isOn) return;
  event.preventDefault(); // A screen reader would say it too, into the microphone.
  readOut(event.detail);
});

// The microphone must not stay open where its button cannot be seen.
setInterval(() => {
  if (dictation.isOn && !document.querySelector(".try")?.offsetParent) dictation.stop();
}, 500);
