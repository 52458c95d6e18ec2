// Editing the active cell. The editor floats above the table, where no redraw can disturb it.
import { confirmed } from "../../studio/js/dialogs.js";
import { announce, toast } from "../../studio/js/toasts.js";
import { byId, element } from "../dom.js";
import { fetchJson } from "../fetching.js";
import { choose, isChosenFromList } from "../table/chooser.js";
import { emit, table } from "../table/state.js";
import { activeCell, cursor, fieldAt, goTo, moveBy, step } from "./cursor.js";
import { cellOf, newRow, sheet } from "./rows.js";
import { saveCell } from "./saving.js";

const INPUT_MODES = { email: "email", phone: "tel", url: "url" };
const PICKERS = { date: "date", datetime: "datetime-local" };

let editor = null;
// Kept here, so that it is not collected while the person is choosing a file.
const fileInput = element("input", { type: "file" });

export function placeEditor() {
  const cell = editor && activeCell();
  if (!cell) return;
  const [box, frame] = [cell.getBoundingClientRect(), byId("sheet").getBoundingClientRect()];
  editor.style.left = `${box.left - frame.left + byId("sheet").scrollLeft}px`;
  editor.style.top = `${box.top - frame.top + byId("sheet").scrollTop}px`;
  editor.style.setProperty("--cell-width", `${box.width}px`);
}

function moveOn(event) {
  if (event?.key === "Tab") step(event.shiftKey ? -1 : 1);
  else if (event?.key === "Enter") moveBy(1, 0);
  else if (event) moveBy(event.key === "ArrowUp" ? -1 : 1, 0);
}

function newInput(field, words, isTyping) {
  if (field.type === "long_text" || words.includes("\n"))
    return element("textarea", { value: words });
  // Someone who types a date straight in may spell it as they like.
  if (field.type in PICKERS && !isTyping) {
    return element("input", { type: PICKERS[field.type], max: "9000-12-31", value: words });
  }
  const inputMode = field.numeric ? "decimal" : (INPUT_MODES[field.type] ?? "text");
  return element("input", { value: words, inputMode, enterKeyHint: "done", autocomplete: "off" });
}

function editText(row, field, seen, isTyping) {
  const unsaved = row.unsaved[field.slug];
  const input = newInput(
    field,
    isTyping ? "" : (unsaved?.text ?? seen.text),
    isTyping || unsaved?.text,
  );
  const first = isTyping || unsaved?.problem ? null : input.value;

  function close(save) {
    if (editor !== input) return;
    editor = null;
    row.editing = false;
    if (input === document.activeElement) activeCell()?.focus({ preventScroll: true });
    input.remove();
    if (save && input.validity.badInput)
      toast("That date is not complete, so it was not saved.", "warning");
    else if (save && input.value !== first) saveCell(row, field.slug, { text: input.value, seen });
  }

  input.onkeydown = (event) => {
    const isArrow =
      isTyping && input.matches("input") && ["ArrowUp", "ArrowDown"].includes(event.key);
    const isNewLine = event.key === "Enter" && event.shiftKey && input.matches("textarea");
    if (event.isComposing || isNewLine) return;
    if (!isArrow && !["Enter", "Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    close(event.key !== "Escape");
    if (event.key === "Enter" && event.shiftKey) addRow();
    else if (event.key !== "Escape") moveOn(event);
  };
  // Going to another window, or to a conflict's dialog, is not the end of the edit.
  input.onblur = () => document.hasFocus() && !byId("conflict").open && close(true);
  editor = Object.assign(input, { className: "cell-editor", ariaLabel: field.label, dir: "auto" });
  row.editing = true;
  byId("sheet").append(input);
  placeEditor();
  input.focus({ preventScroll: true });
  if (!input.type.startsWith("date"))
    input.setSelectionRange(input.value.length, input.value.length);
}

function editChoice(row, field, seen) {
  const titles = new Map(seen.links ?? []);
  const chosen = [seen.value ?? []].flat().map((id) => [String(id), titles.get(id) ?? String(id)]);
  const onDone = (picked, key) => {
    row.editing = false;
    activeCell()?.focus({ preventScroll: true });
    if (picked) {
      const ids = [...picked.keys()];
      const value = field.many ? ids : (ids[0] ?? null);
      saveCell(row, field.slug, { value, text: [...picked.values()].join(", "), seen });
    }
    if (key?.key === "Tab") moveOn(key);
  };
  row.editing = true;
  choose(activeCell(), field, { chosen, many: field.many, onDone });
}

function editFile(row, field, seen) {
  fileInput.value = "";
  fileInput.onchange = async () => {
    const body = new FormData();
    body.append("file", fileInput.files[0]);
    try {
      const { id, name } = await fetchJson(`${table.url}/files`, { method: "POST", body });
      saveCell(row, field.slug, { value: id, text: name, seen });
    } catch (error) {
      toast(error.message, "error");
    }
  };
  fileInput.click();
}

/** With `isTyping`, the key that is being pressed replaces what the cell holds. */
export function editCell({ isTyping = false } = {}) {
  const [row, field] = [sheet.active, fieldAt(cursor.column)];
  if (!table.canEdit || editor) return;
  if (field.readOnly) return announce(`${field.label} is filled in automatically.`);
  const seen = cellOf(row, field.slug);
  if (field.type === "checkbox") {
    const value = !(row.unsaved[field.slug]?.value ?? seen.value);
    if (!isTyping) saveCell(row, field.slug, { value, text: value ? "Yes" : "No", seen });
  } else if (field.type === "file") {
    if (!isTyping) editFile(row, field, seen);
  } else if (isChosenFromList(field)) editChoice(row, field, seen);
  else editText(row, field, seen, isTyping);
}

/** A new row starts with what the filter asks for, so that it belongs in the view. */
function startingValues() {
  const { match, conditions = [] } = table.query.where ?? {};
  const fixed = conditions.filter(({ field, operator, value }) => {
    const isOne = operator === "is" || (operator === "any_of" && [value].flat().length === 1);
    return isOne && !table.fields[field].readOnly && table.fields[field].family !== "date";
  });
  const needed = match === "all" || conditions.length === 1 ? fixed : [];
  return Object.fromEntries(needed.map(({ field, value }) => [field, [value].flat()[0]]));
}

export function addRow() {
  const blank = sheet.rows.find((row) => !row.id && !Object.keys(row.unsaved).length);
  const row = blank ?? { ...newRow(), added: true, pinned: true, start: startingValues() };
  if (!blank) sheet.rows.push(row);
  emit("rows");
  goTo(row, 0);
  editCell();
}

/** Give up what could not be saved: the active cell's text or, failing that, a new row. */
export async function discard() {
  const [row, { slug }] = [sheet.active, fieldAt(cursor.column)];
  if (row.unsaved[slug]?.problem && !row.unsaved[slug].wanted) {
    delete row.unsaved[slug];
  } else if (!row.id) {
    const words = { confirmTitle: "Discard this new row?", confirmLabel: "Discard" };
    const isBlank = !Object.keys(row.unsaved).length;
    if (!isBlank && !(await confirmed("It has not been saved.", words))) return;
    sheet.rows = sheet.rows.filter((each) => each !== row);
  }
  emit("rows");
}
