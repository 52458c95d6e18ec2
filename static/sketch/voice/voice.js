// Joins dictation to a design's conversation: phrases become messages, and its question is spoken.
import { draw } from "../../studio/voice/controls.js";
import { Outbox } from "./outbox.js";
import { choose, mustAsk, remember, settings } from "../../studio/voice/settings.js";
import { Dictation } from "../../studio/voice/speech/dictation.js";
import { Trouble } from "../../studio/voice/speech/trouble.js";

const UNSENT = "What you said is in the text box, ready to send.";
const studio = document.getElementById("studio");
const urls = document.getElementById("voice-dialog").dataset;
let spoken = ""; // The open question, once it has been read out.
let offered = ""; // The open question, while dictation has it in hand.
let focused = "";

const outbox = new Outbox(urls.phrases, {
  onSent: () => htmx.trigger("#listener", "catch-up"),
  onUnsent(text, trouble) {
    addToBox(text);
    dictation.stop(new Trouble(`${trouble.message} ${UNSENT}`));
  },
});

const dictation = new Dictation({
  urls,
  onPhrase: (text) => outbox.add(text),
  onChange(state) {
    // Otherwise the first words would be lost to the browser's recogniser every time.
    if (state.fellBack && state.phase === "listening") remember({ recogniser: "whisper" });
    draw(state);
    offerQuestion();
  },
});

/** After whatever is typed there, and without moving the caret. */
function addToBox(text) {
  const box = document.getElementById("message");
  if (!box) return;
  const { value, selectionStart, selectionEnd } = box;
  box.value = value.trim() ? `${value}\n${text}` : text;
  if (value.trim()) box.setSelectionRange(selectionStart, selectionEnd);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function offerQuestion() {
  const question = document.getElementById("question-text")?.textContent.trim() ?? "";
  const audible = ["listening", "speaking"].includes(dictation.state.phase) ? question : "";
  if (question !== spoken) spoken = "";
  if (audible === offered) return;
  offered = audible;
  dictation.hush();
  if (!audible || spoken) return;
  const language = document.documentElement.lang;
  dictation.say(question, { language, onStart: () => (spoken = question) });
}

function start() {
  outbox.reopen();
  dictation.start(settings());
}

const focusToggle = () => document.getElementById("voice-toggle")?.focus({ preventScroll: true });

const buttons = {
  async "voice-toggle"() {
    if (dictation.isOn) dictation.stop();
    else if (!mustAsk() || (await choose("Start listening"))) start();
    focusToggle();
  },
  async "voice-settings"() {
    if ((await choose("Save")) && dictation.isOn) {
      dictation.stop();
      start();
    }
    document.getElementById("voice-settings")?.focus();
  },
  "voice-skip"() {
    dictation.hush();
    focusToggle();
  },
  "voice-dismiss"() {
    dictation.stop();
    focusToggle();
  },
};

studio.addEventListener("click", ({ target }) => buttons[target.closest("button")?.id]?.());

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target === studio) focused = document.activeElement.id;
});

// This runs after the conversation's own observer, which gives the keyboard to the text box.
new MutationObserver(() => {
  draw(dictation.state);
  offerQuestion();
  if (focused.startsWith("voice-")) focusToggle();
}).observe(studio, { childList: true });
