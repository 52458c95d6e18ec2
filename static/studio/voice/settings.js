// The dialog in which a person chooses who listens, and in which language. This browser remembers.
import { browserRecogniser } from "./speech/browser.js";

const KEY = "sayso.voice";
const dialog = document.getElementById("voice-dialog").content.firstElementChild.cloneNode(true);
const form = dialog.querySelector("form");
let chosen = read();

function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

export function remember(changes) {
  chosen = { ...chosen, ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {
    // The choice still holds until the page is left.
  }
}

export const settings = () => ({
  recogniser: browserRecogniser() ? (chosen.recogniser ?? "browser") : "whisper",
  language: chosen.language ?? navigator.language,
});

/** The browser's recogniser is never started before the person has read what it does. */
export const mustAsk = () => isSecureContext && browserRecogniser() && !chosen.recogniser;

function languageOptions(current) {
  const names = new Intl.DisplayNames(["en"], { type: "language" });
  const tags = new Set([current, ...navigator.languages, "en-GB", "en-US"]);
  return [...tags].map((tag) => new Option(names.of(tag), tag, false, tag === current));
}

/** Resolves to true if the person confirms a choice. */
export function choose(confirmLabel) {
  const { recogniser, language } = settings();
  form.elements.recogniser.value = recogniser;
  form.elements.language.replaceChildren(...languageOptions(language));
  form.querySelector("[value=browser]").disabled = !browserRecogniser();
  form.querySelector("[data-no-recogniser]").hidden = Boolean(browserRecogniser());
  form.querySelector(".primary").textContent = confirmLabel;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const confirmed = dialog.returnValue === "yes";
      if (confirmed) remember(Object.fromEntries(new FormData(form)));
      resolve(confirmed);
    };
  });
}

document.body.append(dialog);
