// Spreadsheets that are chosen, dropped on the page or pasted are sent to be imported.
import { toast } from "../studio/js/toasts.js";

const MAX_BYTES = 200 * 1024 * 1024;
const SPREADSHEET = /\.(csv|tsv|xlsx|xlsm|xls|ods|zip)$/i;

const form = () => document.getElementById("import-files");
const veil = () => document.getElementById("import-dropping");
const hasFiles = (event) => event.dataTransfer?.types.includes("Files");

function send(files) {
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  const input = form().elements.files;
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

// Two lines or more with a tab inside each. Indented prose has its tabs at the start.
function isCells(text) {
  return text.split(/\r\n?|\n/).filter((line) => /\S.*\t/.test(line)).length > 1;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-choose-files]")) form().elements.files.click();
});

document.addEventListener("dragover", (event) => {
  if (!form() || !hasFiles(event)) return;
  veil().hidden = event.defaultPrevented;
  event.preventDefault();
});

document.addEventListener("dragleave", (event) => {
  if (form() && !event.relatedTarget) veil().hidden = true;
});

document.addEventListener("drop", (event) => {
  if (!form()) return;
  veil().hidden = true;
  if (event.defaultPrevented || !hasFiles(event) || event.target.matches("[type=file]")) return;
  event.preventDefault();
  send(event.dataTransfer.files);
});

document.addEventListener("paste", (event) => {
  if (!form()?.hasAttribute("data-pastes")) return;
  const text = event.clipboardData.getData("text/plain");
  const files = [...event.clipboardData.files].filter((file) => SPREADSHEET.test(file.name));
  const isTyping = event.target.closest?.("input, textarea");
  const isColumn = !isTyping && text.trim().includes("\n");
  if (!files.length && !isCells(text) && !isColumn) return;
  event.preventDefault();
  send(files.length ? files : [new File([text], "Pasted cells.tsv")]);
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target !== form()) return;
  const files = [...form().elements.files.files];
  form().reset(); // So that choosing the same file again is a change.
  if (files.reduce((size, file) => size + file.size, 0) > MAX_BYTES) {
    event.preventDefault();
    toast("That is more than the 200 MB that one import can take.", "error");
  }
});

document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
  if (target === form() && detail.total) {
    document.querySelector("#import-sending progress").value = detail.loaded / detail.total;
  }
});
