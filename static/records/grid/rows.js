// The rows in the grid. They load as the person scrolls, up to a page's worth.
// Reads and writes take turns, so an older answer never covers a newer one.
import { byId } from "../dom.js";
import { fetchJson } from "../fetching.js";
import { coalesced } from "../live.js";
import { emit, queryString, table } from "../table/state.js";

const AT_A_TIME = 100;
export const PAGE = 500;

export const sheet = {
  rows: [],
  count: 0,
  next: "", // The cursor after the last listed row.
  pages: [], // The cursors that led here.
  problem: "",
  active: null, // The row that the person is in.
};

let turn = Promise.resolve();
let waiting = 0;

export function inTurn(work) {
  waiting++;
  byId("records").ariaBusy = true;
  const result = turn
    .then(work)
    .finally(() => (byId("records").ariaBusy = --waiting ? true : null));
  turn = result.catch(() => {});
  return result;
}

export const newRow = () => ({ id: null, title: "New row", cells: {}, unsaved: {} });
export const listedRows = () => sheet.rows.filter((row) => !row.pinned);

export function cellOf(row, slug) {
  return (row.cells[slug] ??= { html: "", text: "", value: null });
}

/**
 * An edit holds on to the cell that it started from, as the value that the person saw.
 * So their own saves update a cell in place, and a colleague's change replaces it.
 */
export function takeIn(row, { id, title, cells }, ownSlugs = []) {
  Object.assign(row, { id, title });
  for (const slug of Object.keys(table.fields)) {
    const sent = cells[slug] ?? { html: "", text: "", value: null };
    const fresh = { value: sent.text, links: [], ...sent };
    const same = JSON.stringify(fresh.value) === JSON.stringify(cellOf(row, slug).value);
    row.cells[slug] =
      same || ownSlugs.includes(slug) ? Object.assign(row.cells[slug], fresh) : fresh;
  }
  return row;
}

const hasWork = (row) => Object.keys(row.unsaved).length > 0;

/** Rows that were just added stay at the end, and the row being worked in stays where it is. */
function show({ rows, kept = [], count, next }) {
  const old = sheet.rows;
  const known = new Map(old.map((row) => [row.id, row]));
  const listed = rows.map((sent) => takeIn(known.get(sent.id) ?? newRow(), sent));
  const shown = [...listed];
  for (const row of listed) row.pinned = false;
  for (const row of old.filter((each) => !listed.includes(each))) {
    const sent = kept.find(({ id }) => id === row.id);
    if (sent) takeIn(row, sent);
    if (!(row.id === null || hasWork(row) || row.editing || sent)) continue;
    row.pinned = true;
    shown.splice(row.added ? shown.length : old.indexOf(row), 0, row);
  }
  Object.assign(sheet, { rows: shown, count, next, problem: "" });
  emit("rows");
}

async function read(limit, extra, then) {
  try {
    then(await fetchJson(`${table.url}/rows?${queryString({ limit, ...extra })}`));
  } catch (error) {
    if (error.code === "bad_cursor" || (error.status === 400 && sheet.pages.length))
      return void restart();
    sheet.problem = error.message;
    if (error.status === 400) Object.assign(sheet, { rows: [], count: 0, next: "" });
    emit("rows");
  }
}

const start = () => ({ after: sheet.pages.at(-1) ?? "" });

export const refresh = coalesced(() =>
  inTurn(() => {
    const keep = sheet.rows.filter((row) => row.id && (row.added || row === sheet.active));
    const limit = Math.max(AT_A_TIME, Math.ceil(listedRows().length / AT_A_TIME) * AT_A_TIME);
    emit("refreshed");
    return read(limit, { ...start(), keep: keep.map((row) => row.id) }, show);
  }),
);

export const loadMore = coalesced(
  () =>
    inTurn(() => {
      if (!sheet.next || listedRows().length >= PAGE) return null;
      return read(AT_A_TIME, { after: sheet.next }, ({ rows, count, next }) => {
        const known = new Map(sheet.rows.map((row) => [row.id, row]));
        const more = rows.map((sent) => takeIn(known.get(sent.id) ?? newRow(), sent));
        for (const row of more) row.pinned = false;
        const others = sheet.rows.filter((row) => !more.includes(row));
        const isLast = (row) => row.pinned && row.added;
        const all = [...others.filter((row) => !isLast(row)), ...more, ...others.filter(isLast)];
        Object.assign(sheet, { rows: all, count, next });
        emit("rows");
      });
    }),
  0,
);

let restarts = 0;

/** Show another page, or the first of another query. Only the latest request is made. */
export function restart(pages = []) {
  const mine = ++restarts;
  return inTurn(() => {
    if (mine !== restarts) return null;
    sheet.pages = pages;
    return read(AT_A_TIME, start(), (found) => {
      show(found);
      byId("sheet").scrollTop = 0;
    });
  });
}

export function showFirst() {
  if (table.window) show(table.window);
  else restart();
}
