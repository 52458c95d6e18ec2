// The overview's tabs. The chosen one outlasts a redraw and a reload.
import { readDraft, saveDraft } from "../conversations/drafts.js";

const studio = document.getElementById("studio");
const key = `tab.${studio.querySelector("[data-design]").dataset.design}`;
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
let focused = "";

const tabs = () => [...studio.querySelectorAll("[role=tab]")];

function draw() {
  const chosen = tabs().find((tab) => tab.dataset.tab === readDraft(key)) ?? tabs()[0];
  for (const tab of tabs()) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

function choose(name) {
  saveDraft(key, name);
  draw();
  document.getElementById("overview").scrollTop = 0;
  document.getElementById(`tab-${name}`).focus();
}

studio.addEventListener("click", ({ target }) => {
  const { tab, showTab } = target.closest("[data-tab], [data-show-tab]")?.dataset ?? {};
  if (tab ?? showTab) choose(tab ?? showTab);
});

studio.addEventListener("keydown", ({ target, key: pressed }) => {
  const all = tabs();
  if (!all.includes(target) || !STEPS[pressed]) return;
  choose(all.at((all.indexOf(target) + STEPS[pressed]) % all.length).dataset.tab);
});

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target !== studio) return;
  const { activeElement } = document;
  focused = activeElement.closest("#panel") ? activeElement.id : "";
});

// This runs after the conversation's own observer, which gives the keyboard to the text box.
new MutationObserver(() => {
  draw();
  document.getElementById(focused)?.focus({ preventScroll: true });
}).observe(studio, { childList: true });

draw();
