// Try it: sends what is said, one message at a time, and follows the replies.
import "../conversations/composer.js";
import { announce } from "../studio/js/toasts.js";
import { listenForAnswers } from "./chat.js";

const waiting = []; // Said while the agent was still working.
let sending = false;
let seen = "";

const lines = () => document.getElementById("try-lines");
const box = () => document.getElementById("try-message");

export const speaker = () => document.querySelector(".speakers :checked")?.value ?? "customer";

export function say(message, as = speaker()) {
  waiting.push({ message, speaker: as });
  sendNext();
}

/** What could not be sent goes back in the text box. */
function giveBack(unsent) {
  box().value = [...unsent.map(({ message }) => message), box().value].join("\n").trim();
}

async function sendNext() {
  const state = lines()?.dataset;
  if (!state || sending || "working" in state || !waiting.length) return;
  if ("ended" in state) return giveBack(waiting.splice(0));
  const values = waiting.shift();
  const before = lines();
  sending = true;
  await htmx.ajax("POST", state.sayUrl, { source: "#talk", values }).catch(() => {});
  sending = false;
  if (lines() === before) giveBack([values, ...waiting.splice(0)]);
  sendNext();
}

/** Tell of replies that were not there before, but not of those that a reload finds. */
function reportReplies() {
  const [talk, count] = lines().dataset.count.split("/");
  const [seenTalk, seenCount] = seen.split("/");
  const first = talk === seenTalk ? Number(seenCount) : seen ? 0 : Number(count);
  seen = lines().dataset.count;
  const fresh = [...lines().querySelectorAll(".chat-line")].slice(first);
  const replies = fresh.filter((line) => line.dataset.speaker === "agent");
  const text = replies.map((line) => line.querySelector(".chat-bubble p")?.textContent).join(" ");
  if (!text.trim()) return;
  const heard = new CustomEvent("agent-replied", { detail: text, cancelable: true });
  if (document.dispatchEvent(heard)) announce(text);
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id !== "talk") return;
  lines().scrollTop = lines().scrollHeight;
  reportReplies();
  sendNext();
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "try-say") return;
  event.preventDefault();
  const message = box().value.trim();
  if (!message || "working" in (lines()?.dataset ?? {})) return;
  box().value = "";
  say(message);
});

listenForAnswers(document, (message, element) => {
  if (sending) return;
  say(message, element.dataset.as ?? "customer");
  if (matchMedia("(pointer: fine)").matches) box().focus();
});

document.addEventListener("click", ({ target }) => {
  const example = target.closest("[data-fill]");
  if (example) document.getElementById("try-input").value = example.dataset.fill;
});
