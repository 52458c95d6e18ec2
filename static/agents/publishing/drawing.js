// Keeps the page in step with the server, and tells the other modules through events.
import * as visit from "./visit.js";

const WHILE_WORKING_MS = 600;
const WHILE_OFFLINE_MS = 3000;
const FOR_A_CONSULTANT_MS = 10000;

const element = (id) => document.getElementById(id);
let drawn = "";
let latest = 0;
let timer;
let unreachable = false;

export const state = () => element("talk").dataset;
export const lines = () => [...element("talk").querySelectorAll(".chat-line")];
export const textOf = (line) => line.querySelector(".chat-bubble p")?.textContent ?? "";
export const scrollToEnd = () => element("scroll").scrollTo(0, element("scroll").scrollHeight);

export function showTrouble(message) {
  element("trouble").hidden = !message;
  element("trouble").querySelector("p").textContent = message;
  unreachable = false;
}

/** With `quietly`, replies that are new to the page are not read out: a reload found them. */
export async function redraw({ quietly = false } = {}) {
  const turn = ++latest;
  clearTimeout(timer);
  try {
    const html = await visit.html();
    if (turn !== latest) return;
    if (unreachable) showTrouble("");
    if (html !== drawn) draw(html, quietly);
  } catch (error) {
    showTrouble(error.message);
    unreachable = true;
    if (error.code !== "gone") timer = setTimeout(() => redraw({ quietly }), WHILE_OFFLINE_MS);
    return;
  }
  const mayHearBack = visit.current() && "mayHearBack" in state() && !("ended" in state());
  if ("working" in state()) timer = setTimeout(redraw, WHILE_WORKING_MS);
  else if (mayHearBack) timer = setTimeout(redraw, FOR_A_CONSULTANT_MS);
}

function draw(html, quietly) {
  const before = lines().length;
  drawn = html;
  element("talk").outerHTML = html;
  element("verified").hidden = !("verified" in state());
  const replies = lines()
    .slice(before)
    .filter((line) => line.dataset.speaker === "agent");
  if (replies.length && !quietly) report(replies.map(textOf).join(" "));
  document.dispatchEvent(new Event("talk-drawn"));
  scrollToEnd();
}

function report(text) {
  const replied = new CustomEvent("agent-replied", { detail: text, cancelable: true });
  if (document.dispatchEvent(replied)) element("announcer").textContent = text;
}

/** Do something on the server and show what came of it. Resolves to whether it was done. */
export async function attempt(action) {
  showTrouble("");
  let done = true;
  try {
    await action();
  } catch (error) {
    if (!(error instanceof visit.Refused)) console.error(error);
    showTrouble(error.message);
    done = false;
  }
  await redraw();
  return done;
}
