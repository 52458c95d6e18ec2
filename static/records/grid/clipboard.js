// Copying, cutting and pasting blocks of cells, as tab-separated text that spreadsheets share.
import { announce, toast } from "../../studio/js/toasts.js";
import { figure, shownColumns, table } from "../table/state.js";
import { cursor, fieldAt, range } from "./cursor.js";
import { grid } from "./drawing.js";
import { cellOf, sheet } from "./rows.js";
import { saveBlock } from "./saving.js";

const CELL = /(?:"((?:[^"]|"")*)"(?=[\t\n]|$)|([^\t\n]*))(\t|\n|$)/y;

const quoted = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

function parse(pasted) {
  const text = pasted.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const block = [[]];
  CELL.lastIndex = 0;
  for (let end = "\t"; end; ) {
    const found = CELL.exec(text);
    block.at(-1).push(found[1]?.replaceAll('""', '"') ?? found[2]);
    end = found[3];
    if (end === "\n") block.push([]);
  }
  return block;
}

/** Columns that are filled in automatically are passed over. */
function edits(row, texts, firstColumn) {
  const pairs = texts.map((text, at) => [fieldAt(firstColumn + at), text]);
  const writable = pairs.filter(
    ([field, text]) => !field.readOnly && !(field.type === "file" && text),
  );
  return Object.fromEntries(
    writable.map(([{ slug }, text]) => [slug, { text, seen: row && cellOf(row, slug) }]),
  );
}

export function fill(text) {
  const { rows, columns } = range();
  saveBlock(
    rows.map((row) => [
      row,
      edits(
        row,
        columns.map(() => text),
        columns[0],
      ),
    ]),
  );
}

function paste(text) {
  const [block, { rows, columns }] = [parse(text), range()];
  const width = block.reduce((widest, line) => Math.max(widest, line.length), 0);
  const room = shownColumns().length - columns[0];
  if (width === 1 && block.length === 1) return fill(block[0][0]);
  if (width > room) {
    return toast(
      `Nothing was pasted: that is ${width} columns, and there is room for ${room} from here.`,
      "error",
    );
  }
  if (block.length > table.mostAtOnce) {
    const most = figure(table.mostAtOnce);
    return toast(
      `Nothing was pasted: the limit is ${most} rows at once. Import a file instead.`,
      "error",
    );
  }
  // From a listed row, the block goes on over the rows that are not loaded yet, then adds new ones.
  const isAtEnd = (row) => row.pinned && row.added;
  const after = isAtEnd(rows[0]) ? "" : sheet.next;
  const below = sheet.rows
    .slice(sheet.rows.indexOf(rows[0]))
    .filter((row) => !(after && isAtEnd(row)));
  const lines = block.map((texts, at) => [below[at] ?? null, edits(below[at], texts, columns[0])]);
  return saveBlock(lines, { after });
}

function copy(event) {
  const { rows, columns } = range();
  const lines = rows.map((row) => columns.map((at) => quoted(cellOf(row, fieldAt(at).slug).text)));
  event.clipboardData.setData("text/plain", lines.map((cells) => cells.join("\t")).join("\n"));
  announce(cursor.corner ? `Copied ${rows.length * columns.length} cells.` : "Copied.");
}

for (const name of ["copy", "cut", "paste"]) {
  document.addEventListener(name, (event) => {
    const { activeElement } = document;
    const pasted = name === "paste" && event.clipboardData.getData("text/plain");
    // A block that lands in a one-line editor is meant for the grid.
    const isBlock = pasted && activeElement.matches("input.cell-editor") && /\t|\n./.test(pasted);
    if (isBlock) activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    else if (!sheet.active || !grid.tBodies[0].contains(activeElement)) return;
    event.preventDefault();
    if (name !== "paste") copy(event);
    if (table.canEdit && name === "cut") fill("");
    if (table.canEdit && pasted) paste(pasted);
  });
}
