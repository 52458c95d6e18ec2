// Talking to a published agent. The server's recogniser is for members, so this is the browser's.
import { BrowserListener, browserRecogniser } from "../../studio/voice/speech/browser.js";
import { speak } from "../../studio/voice/speech/speaker.js";
import { joinSpelled } from "../../studio/voice/speech/spelling.js";
import { lines, showTrouble, state, textOf } from "./drawing.js";
import { say, speaker } from "./saying.js";

const DEAF = "This browser cannot turn speech into text here. You can write instead.";
const IDLE_MS = 120_000;
const ECHO_MS = 250;

const microphone = document.getElementById("microphone");
const caption = (text) => (document.getElementById("caption").textContent = text);
const languageOf = (who) => state()[`${who}Language`];
let call = null; // While the microphone is on.

function stop(trouble = "") {
  if (!call) return;
  const { listener, hush, idle } = call;
  call = null;
  clearTimeout(idle);
  hush.abort();
  listener.stop();
  microphone.setAttribute("aria-pressed", "false");
  caption("");
  if (trouble) showTrouble(trouble);
}

function listening(words = "") {
  if (!call) return;
  clearTimeout(call.idle);
  call.idle = setTimeout(stop, IDLE_MS);
  caption(words || "Listening…");
}

function start() {
  if (!browserRecogniser() || !isSecureContext) return showTrouble(DEAF);
  const events = {
    onListening: listening,
    onCaption: listening,
    onPhrase: (text) => text && say(joinSpelled(text)),
    onTrouble: ({ message }) => stop(message),
    onUnavailable: () => stop(DEAF),
  };
  const listener = new BrowserListener({ language: languageOf(speaker()) }, events);
  call = { listener, hush: new AbortController(), speech: Promise.resolve() };
  microphone.setAttribute("aria-pressed", "true");
  showTrouble("");
  const [first, ...others] = lines();
  if (first?.dataset.speaker === "agent" && !others.length) readOut(textOf(first));
  else listener.start();
}

/** The microphone is closed meanwhile, or the agent would answer itself. */
function readOut(text) {
  const mine = call;
  const last = lines().findLast((line) => line.dataset.speaker !== "agent");
  const forRep = state().chat === "translation" && last?.dataset.speaker === "customer";
  const language = languageOf(forRep ? "rep" : "customer");
  mine.speech = mine.speech.then(async () => {
    if (mine !== call) return;
    mine.listener.pause();
    caption("Speaking…");
    await speak(text, { language, signal: mine.hush.signal });
    await new Promise((resolve) => setTimeout(resolve, ECHO_MS));
    if (mine !== call) return;
    if ("ended" in state()) stop();
    else mine.listener.resume();
  });
}

microphone.addEventListener("click", () => (call ? stop() : start()));

document.getElementById("speaker")?.addEventListener("change", () => {
  if (!call) return;
  stop();
  start();
});

document.addEventListener("agent-replied", (event) => {
  if (!call) return;
  event.preventDefault(); // A screen reader would say it too, into the microphone.
  readOut(event.detail);
});

// The microphone must not stay open in a chat that has been closed.
addEventListener("message", ({ source, data }) => {
  if (source === parent && data?.sayso === "closed") stop();
});
