// Shows the page as a desktop or a phone would.

const DESKTOP_WIDTH = 1100;
const canvas = document.getElementById("canvas");
const sheet = document.getElementById("sheet");
const buttons = canvas.querySelectorAll("button[data-device]");
const narrow = matchMedia("(width < 600px)");

function fit() {
  const scaled = canvas.dataset.device === "desktop" && sheet.clientWidth > 0;
  sheet.style.setProperty("--scale", scaled ? Math.min(1, sheet.clientWidth / DESKTOP_WIDTH) : 1);
}

function choose(device) {
  canvas.dataset.device = device;
  for (const button of buttons) button.ariaPressed = button.dataset.device === device;
  fit();
}

const followWindow = () => choose(narrow.matches ? "phone" : "desktop");

for (const button of buttons) button.addEventListener("click", () => choose(button.dataset.device));
narrow.addEventListener("change", followWindow);
new ResizeObserver(fit).observe(sheet);
followWindow();
