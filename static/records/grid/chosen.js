// Ticked rows, or all that match, and editing or deleting them together.
import { confirmed } from "../../studio/js/dialogs.js";
import { toast } from "../../studio/js/toasts.js";
import { byId } from "../dom.js";
import { fetchJson, postJson } from "../fetching.js";
import { valueInput } from "../table/inputs.js";
import { figure, on, queryString, records, table } from "../table/state.js";
import { onSubmit } from "../table/views.js";
import { cellElement, grid } from "./drawing.js";
import { inTurn, refresh, sheet } from "./rows.js";

const UNDO_SHOWN_MS = 30000;

const chosen = new Set();
let everyMatch = false;
let lastTicked = null;
let value = "";
let undoTimer;

const savedRows = () => sheet.rows.filter((row) => row.id);
const count = () => (everyMatch ? sheet.count : chosen.size);
const selection = () =>
  everyMatch ? { count: sheet.count } : { ids: [...chosen].map((row) => row.id) };
const post = (action, body) =>
  inTurn(() => postJson(`${table.url}/rows/${action}?${queryString()}`, body));

export function drawChosen() {
  if (!table.canEdit) return;
  for (const row of chosen) if (!sheet.rows.includes(row)) chosen.delete(row);
  for (const row of savedRows()) {
    if (everyMatch && !row.pinned) chosen.add(row);
    cellElement(row, -1).querySelector("input").checked = chosen.has(row);
  }
  const box = grid.tHead.querySelector("input");
  box.checked = chosen.size > 0 && chosen.size === savedRows().length;
  box.indeterminate = chosen.size > 0 && !box.checked;
  byId("chosen").hidden = !count();
  byId("chosen-count").textContent = `${figure(count())} selected`;
  byId("choose-all").hidden = everyMatch || !box.checked || sheet.count <= chosen.size;
  byId("choose-all").textContent = `Select all ${figure(sheet.count)}`;
}

export function tick(rows, ticked = !rows.every((row) => chosen.has(row))) {
  everyMatch = false;
  for (const row of rows.filter(({ id }) => id)) chosen[ticked ? "add" : "delete"](row);
  drawChosen();
}

/** With `extend`, every row from the last one that was ticked. */
export function tickRow(row, extend) {
  const ends = [row, extend && sheet.rows.includes(lastTicked) ? lastTicked : row];
  const [from, to] = ends.map((end) => sheet.rows.indexOf(end)).sort((one, other) => one - other);
  lastTicked = row;
  tick(sheet.rows.slice(from, to + 1), !chosen.has(row));
}

const clear = () => tick([...chosen], false);

function drawValueInput() {
  const field = table.fields[byId("bulk-field").value];
  value = field.type === "checkbox" ? "true" : "";
  const input = valueInput(field, value, (given) => (value = given), { many: field.many });
  byId("bulk-input").replaceChildren(Object.assign(input, { id: "bulk-value", ariaLabel: null }));
}

function openEditor() {
  const fields = table.view.columns.map(({ field }) => table.fields[field]);
  const writable = fields.filter(({ readOnly, type }) => !readOnly && type !== "file");
  byId("bulk-field").replaceChildren(...writable.map(({ slug, label }) => new Option(label, slug)));
  byId("bulk-edit-title").textContent = `Edit ${records(count())}`;
  drawValueInput();
  byId("bulk-edit").showModal();
}

async function editAll() {
  const saved = await post("change", {
    ...selection(),
    values: { [byId("bulk-field").value]: value },
  });
  byId("bulk-edit").close();
  toast(`Changed ${records(saved.count)}.`);
  for (const notice of saved.notices) toast(notice, "warning");
  refresh();
}

async function restore(deletion) {
  byId("undo-delete").hidden = true;
  const restored = await fetchJson(table.restoreUrl, {
    method: "POST",
    body: new URLSearchParams({ deletion }),
  });
  toast(`Restored ${records(restored.count)}.`);
  for (const notice of restored.notices) toast(notice, "warning");
  refresh();
}

async function deleteAll() {
  const [asked, confirmTitle] = [selection(), `Delete ${records(count())}?`];
  const question = "They go to the trash, from where they can come back with their links.";
  if (count() > 1 && !(await confirmed(question, { confirmTitle }))) return;
  const { count: deleted, deletion } = await post("trash", asked);
  clear();
  toast(`Moved ${records(deleted)} to the trash.`);
  Object.assign(byId("undo-delete"), {
    hidden: false,
    onclick: orSay(() => restore(deletion)),
  }).focus();
  clearTimeout(undoTimer);
  undoTimer = setTimeout(() => (byId("undo-delete").hidden = true), UNDO_SHOWN_MS);
  refresh();
}

const orSay = (action) => () => action().catch((error) => toast(error.message, "error"));

if (table.canEdit) {
  on("query", clear);
  onSubmit("bulk-edit", editAll);
  byId("bulk-field").onchange = drawValueInput;
  byId("edit-chosen").onclick = openEditor;
  byId("delete-chosen").onclick = orSay(deleteAll);
  byId("choose-all").onclick = () => {
    everyMatch = true;
    drawChosen();
    byId("edit-chosen").focus();
  };
}
