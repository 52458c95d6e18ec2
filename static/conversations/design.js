import { announce } from "../studio/js/toasts.js";
import "./composer.js";
import { BRIEF, saveDraft } from "./drafts.js";
import "./listening.js";
import { MessageBox } from "./message-box.js";
import "./moves.js";
import { QuestionForm } from "./questions.js";

const studio = document.getElementById("studio");
const box = new MessageBox(studio, studio.querySelector("[data-design]").dataset.design);
const stacked = matchMedia("(width < 1000px)");
let hadFocus = false;

/** Runs on arrival, and each time the server redraws the conversation. */
function setUp() {
  const questions = document.getElementById("questions");
  box.draw();
  if (questions) new QuestionForm(questions);

  const thread = document.getElementById("thread");
  if (stacked.matches) [...thread.querySelectorAll(".said")].at(-1)?.scrollIntoView();
  else thread.scrollTop = thread.scrollHeight;
}

/** Give the keyboard back to whatever now asks for the author's attention. */
function refocus() {
  const message = document.getElementById("message");
  const legend = studio.querySelector("fieldset:not([hidden]) legend");
  const typing = message?.value || !stacked.matches ? message : null;
  const next = (message?.value ? message : legend) ?? typing ?? studio.querySelector(".primary");
  (next ?? document.getElementById("thread")).focus({ preventScroll: true });
}

// The design may have taken the name of its plan since the page was loaded.
document.querySelector("[data-dialog=rename]")?.addEventListener("click", () => {
  document.getElementById("new-title").value = document.getElementById("design-title").textContent;
});

studio.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.matches("[data-attach]")) target.reset();
});

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target === studio) hadFocus = studio.contains(document.activeElement);
});

// htmx reports a finished swap to the element that asked for it, which the swap may have removed.
new MutationObserver(() => {
  setUp();
  if (hadFocus) refocus();
  announce(studio.querySelector("[data-news]")?.textContent ?? "");
}).observe(studio, { childList: true });

saveDraft(BRIEF, null);
setUp();
