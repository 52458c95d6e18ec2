// Saving cells. What was typed stays in its cell, marked, until the server has taken it.
import { announce, toast } from "../../studio/js/toasts.js";
import { byId, element } from "../dom.js";
import { postJson } from "../fetching.js";
import { emit, queryString, records, table } from "../table/state.js";
import { chooseMine } from "./conflicts.js";
import { cellOf, inTurn, newRow, refresh, sheet, takeIn } from "./rows.js";

const MOST_UNDOS = 50;
const undos = [];

/** An edit has `text` as it was typed, or else a `value` too; `seen` is the cell it replaces. */
function request(row, edits) {
  const sent = {
    id: row?.id ?? null,
    values: { ...(row?.id ? {} : row?.start) },
    typed: {},
    expected: {},
  };
  for (const [slug, edit] of Object.entries(edits)) {
    if ("value" in edit) sent.values[slug] = edit.value;
    else sent.typed[slug] = edit.text;
    if (row?.id) sent.expected[slug] = edit.seen.value;
  }
  return sent;
}

/** Resolves to nothing if the person gave way to a colleague's change. */
async function send(rows, after = "") {
  try {
    return await postJson(`${table.url}/rows/save?${queryString()}`, { rows, after });
  } catch (error) {
    if (error.code !== "edit_conflict") throw error;
    if (!(await chooseMine(error.details))) return null;
    for (const { row, field, theirs } of error.details) rows[row].expected[field] = theirs;
    return send(rows, after);
  }
}

/** `lines` are pairs of a row, or null beyond the last, and its edits by slug. */
async function saveLines(lines, { after = "", undoable = true } = {}) {
  const rows = lines.map(([row, edits]) => request(row, edits));
  const saved = await send(rows, after);
  refresh();
  if (!saved) return null;
  saved.rows.forEach((sent, at) => {
    const [row, edits] = lines[at];
    if (row) takeIn(row, sent, Object.keys(edits));
    else if (at >= lines.length - saved.added) {
      sheet.rows.push({ ...takeIn(newRow(), sent), added: true, pinned: true });
    }
  });
  if (undoable && rows.every(({ id }) => id)) remember(lines, rows);
  for (const notice of saved.notices) toast(notice, "warning");
  return saved;
}

function remember(lines, rows) {
  const back = lines.map(([row], at) => {
    const before = Object.entries(rows[at].expected);
    const seen = (slug) => ({ value: cellOf(row, slug).value });
    return [
      row,
      Object.fromEntries(before.map(([slug, value]) => [slug, { value, seen: seen(slug) }])),
    ];
  });
  undos.push(back);
  undos.splice(0, undos.length - MOST_UNDOS);
}

function markProblems(row, edits, error) {
  const problems = error.code === "invalid_rows" ? error.details.filter(({ field }) => field) : [];
  for (const { field, message } of problems) {
    (row.unsaved[field] ??= { text: "", wanted: true }).problem = message;
  }
  // A new row that only lacks something is unfinished, not wrong.
  if (problems.length && problems.every(({ field }) => row.unsaved[field].wanted)) return;
  const reason = problems.map(({ field, message }) => `${table.fields[field].label}: ${message}`);
  const message = reason.join(" ") || error.message.replace(/^Nothing was saved\. Row 1: /, "");
  if (row.id) for (const edit of Object.values(edits)) edit.problem ??= message;
  else if (!problems.length) Object.values(edits)[0].problem = message;
}

/** A new row is sent whole each time, until it has all that it needs. */
export function saveCell(row, slug, edit) {
  row.unsaved[slug] = edit;
  emit("rows");
  return inTurn(async () => {
    if (row.unsaved[slug] !== edit) return;
    for (const [other, { wanted }] of Object.entries(row.unsaved))
      if (wanted) delete row.unsaved[other];
    const edits = row.id ? { [slug]: edit } : { ...row.unsaved };
    for (const each of Object.values(edits)) delete each.problem;
    try {
      await saveLines([[row, edits]]);
      for (const [done, each] of Object.entries(edits))
        if (row.unsaved[done] === each) delete row.unsaved[done];
    } catch (error) {
      markProblems(row, edits, error);
    }
    emit("rows");
  });
}

function listProblems(error, lines) {
  const items = error.details.map(({ row, field, message }) => {
    const name = lines[row][0]?.id ? `“${lines[row][0].title}”` : `Pasted row ${row + 1}`;
    const place = [name, table.fields[field]?.label].filter(Boolean).join(", ");
    return element("li", { dir: "auto" }, element("strong", {}, `${place}: `), message);
  });
  byId("paste-problems")
    .querySelector("ul")
    .replaceChildren(...items);
  byId("paste-problems").showModal();
}

/** Many cells at once: all of them or none. */
export function saveBlock(lines, options) {
  return inTurn(async () => {
    try {
      const whole = lines.map(([row, edits]) => {
        const typedSoFar = Object.entries(row && !row.id ? row.unsaved : {}).filter(
          ([, e]) => !e.wanted,
        );
        return [row, { ...Object.fromEntries(typedSoFar), ...edits }];
      });
      const saved = await saveLines(whole, options);
      if (!saved) return;
      for (const [row] of lines) if (row) row.unsaved = {};
      if (saved.added) toast(`Added ${records(saved.added)}.`);
      else announce(`Changed ${records(lines.length)}.`);
    } catch (error) {
      if (error.code === "invalid_rows") listProblems(error, lines);
      else toast(error.message, "error");
    }
    emit("rows");
  });
}

export async function undo() {
  await inTurn(() => {}); // The edit to undo may still be on its way.
  if (undos.length) saveBlock(undos.pop(), { undoable: false });
  else announce("There is nothing to undo.");
}

addEventListener("beforeunload", (event) => {
  if (sheet.rows.some((row) => Object.keys(row.unsaved).length)) event.preventDefault();
});
