// The public chat page.
import "../../conversations/composer.js";
import { listenForAnswers } from "../chat.js";
import "../verifying/steps.js";
import { attempt, redraw } from "./drawing.js";
import { meetHost } from "./host.js";
import { say } from "./saying.js";
import * as visit from "./visit.js";

const box = document.getElementById("message");
const hasKeyboard = matchMedia("(pointer: fine)").matches;
const backToBox = () => hasKeyboard && box.focus();
const buttons = { restart: visit.forget, retry: () => visit.act("retry") };

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.id === "say" && box.value.trim()) {
    const message = box.value.trim();
    box.value = "";
    say(message);
  } else if (event.target.id === "contact") {
    attempt(() => visit.act("contact", Object.fromEntries(new FormData(event.target))));
  }
});

document.addEventListener("click", async ({ target }) => {
  const action = buttons[target.closest("[data-do]")?.dataset.do];
  if (action && (await attempt(action))) backToBox();
});

listenForAnswers(document, (message, element) => {
  // The second click of a double click must not answer the agent's next question.
  const line = element.closest(".chat-line");
  line.inert = true;
  setTimeout(() => (line.inert = false), 2000);
  say(message);
  backToBox();
});

await meetHost();
await redraw({ quietly: true });
if (document.hasFocus()) backToBox();
