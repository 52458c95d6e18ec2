const START_WITHIN_MS = 2500;
const MS_A_CHARACTER = 110; // A slow voice.

// Chromium lists its voices only some time after it is first asked.
window.speechSynthesis?.getVoices();

/** Resolves when the text has been said, or plainly will not be. It never rejects. */
export function speak(text, { language, signal }) {
  const synthesis = window.speechSynthesis;
  if (!synthesis) return Promise.resolve();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language;
  // Other voices send the text to the browser's maker.
  const local = synthesis.getVoices().filter((voice) => voice.localService);
  const voice = local.find(({ lang }) => lang.startsWith(language));
  if (voice) utterance.voice = voice;

  return new Promise((resolve) => {
    let timer = setTimeout(finish, START_WITHIN_MS);
    function finish() {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      utterance.onstart = utterance.onend = utterance.onerror = null;
      synthesis.cancel(); // A late voice must not talk into an open microphone.
      resolve();
    }
    utterance.onstart = () => {
      clearTimeout(timer);
      timer = setTimeout(finish, START_WITHIN_MS + text.length * MS_A_CHARACTER);
    };
    utterance.onend = utterance.onerror = finish;
    signal.addEventListener("abort", finish);
    synthesis.speak(utterance);
  });
}
