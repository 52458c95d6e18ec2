// What a table's page knows: its fields, its saved view, and what is being asked just now.
// Events: "query", "layout" and "records" (a write by anyone); in the grid, "rows" and "refreshed".
import { toast } from "../../studio/js/toasts.js";
import { byId } from "../dom.js";
import { fetchJson, postJson } from "../fetching.js";
import { watch } from "../live.js";

export const table = JSON.parse(byId("table-data").textContent);
const changes = new EventTarget();
export const on = (event, listener) => changes.addEventListener(event, listener);
export const emit = (event) => changes.dispatchEvent(new Event(event));
export const figure = (number) => number.toLocaleString(table.locale);
export const records = (number) => `${figure(number)} record${number === 1 ? "" : "s"}`;

const viewUrl = `${table.url}/views/${table.view.id}`;
// Databases keep a JSON object's keys in orders of their own.
const KEYS = ["match", "conditions", "field", "operator", "value"];
const whereText = ({ where }) => (where ? JSON.stringify(where, KEYS) : "");
let ownLayouts = 0;

export function differsFromView() {
  return whereText(table.query) !== whereText(table.view) || table.query.sort !== table.view.sort;
}

export function queryString(extra = {}) {
  const { sort, search } = table.query;
  const asked = { view: table.view.id, where: whereText(table.query), sort, search };
  return new URLSearchParams({ ...asked, ...extra });
}

/** The address holds only what differs from the saved view. */
function showInAddress() {
  const params = queryString();
  const month = new URLSearchParams(location.search).get("month");
  if (month) params.set("month", month);
  if (whereText(table.query) === whereText(table.view)) params.delete("where");
  if (table.query.sort === table.view.sort) params.delete("sort");
  if (!table.query.search) params.delete("search");
  history.replaceState(null, "", `?${params}`);
}

export function ask(change) {
  Object.assign(table.query, change);
  showInAddress();
  emit("query");
}

export async function saveView(change) {
  const { columns, ...saved } = await postJson(viewUrl, change);
  Object.assign(table.view, saved);
}

export const shownColumns = () => table.view.columns.filter((column) => !column.hidden);

let savingLayout = Promise.resolve();

/** Call it after changing `table.view.columns`. A viewer's layout lasts until they leave. */
export function changeLayout() {
  emit("layout");
  ownLayouts++;
  if (!table.canEdit) return;
  savingLayout = savingLayout
    .then(() => ownLayouts === 1 && saveView({ columns: table.view.columns }))
    .catch((error) => toast(`The columns were not saved. ${error.message}`, "error"))
    .finally(() => ownLayouts--);
}

/** The title stays first. */
export function moveColumn(column, onto) {
  const { columns } = table.view;
  const to = columns.indexOf(onto);
  if (to < 1 || column === columns[0]) return;
  columns.splice(to, 0, ...columns.splice(columns.indexOf(column), 1));
  changeLayout();
}

async function readStructure() {
  const { view, fields } = await fetchJson(`${table.url}/structure.json?view=${table.view.id}`);
  const [followsView, old] = [!differsFromView(), table.view.columns];
  const sameFields = JSON.stringify(fields) === JSON.stringify(table.fields);
  const sameColumns =
    sameFields && (ownLayouts || JSON.stringify(view.columns) === JSON.stringify(old));
  Object.assign(table, { fields, view: { ...view, columns: sameColumns ? old : view.columns } });
  if (!sameColumns) emit("layout");
  if (followsView && differsFromView()) ask({ where: view.where, sort: view.sort });
}

const { socket, version } = byId("records").dataset;
watch(socket, version, async (restructured) => {
  try {
    if (restructured) await readStructure();
    emit("records");
  } catch (error) {
    toast(error.message, "warning");
  }
});
