// Sends what is said, one message at a time. What could not be sent goes back in the text box.
import { attempt, state } from "./drawing.js";
import { vouch } from "./host.js";
import * as visit from "./visit.js";

const box = document.getElementById("message");
const waiting = []; // Said while the agent was still working.
let sending = false;

export const speaker = () => document.getElementById("speaker")?.value ?? "customer";

export function say(message) {
  waiting.push({ message, speaker: speaker() });
  sendNext();
}

function giveBack(unsent) {
  box.value = [...unsent.map(({ message }) => message), box.value].join("\n").trim();
}

async function sendNext() {
  if (sending || "working" in state() || !waiting.length) return;
  if ("ended" in state()) return giveBack(waiting.splice(0));
  const next = waiting.shift();
  sending = true;
  const sent = await attempt(async () => {
    if (!visit.current()) await vouch();
    await visit.act("messages", next);
  });
  sending = false;
  if (!sent) giveBack([next, ...waiting.splice(0)]);
  sendNext();
}

document.addEventListener("talk-drawn", sendNext);
