// Tries a formula on a few records while it is typed.

import "./inserting.js";

const PAUSE_MS = 300;
let timer;

async function preview() {
  const place = document.getElementById("formula-preview");
  const input = place && document.getElementById(place.dataset.input);
  if (!input) return;
  const formula = input.value;
  const response = await fetch(`${place.dataset.url}?${new URLSearchParams({ formula })}`).catch(() => null);
  const html = response?.ok && !response.redirected ? await response.text() : "";
  if (input.value === formula) place.innerHTML = html;
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== document.getElementById("formula-preview")?.dataset.input) return;
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_MS);
});

document.addEventListener("htmx:load", ({ target }) => {
  if (target.querySelector("#formula-preview")) preview();
});
preview();
