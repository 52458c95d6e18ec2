// The bar above every view: filter, sort, columns, search and export.
import { byId, debounced } from "../dom.js";
import { openColumns } from "./columns.js";
import { countConditions, openFilters } from "./filters.js";
import { currentSorts, openSorts } from "./sorts.js";
import { ask, differsFromView, on, queryString, table } from "./state.js";
import "./views.js";

const searchBox = byId("search").elements.search;

function badge(id, count, words = "") {
  byId(id).querySelector(".badge").textContent = count ? `${count}${words}` : "";
  byId(id).classList.toggle("in-use", count > 0);
}

function draw() {
  badge("filter", countConditions(table.query.where));
  badge("sort", currentSorts().length);
  badge("columns", table.view.columns.filter((column) => column.hidden).length, " hidden");
  byId("unsaved-view").hidden = !differsFromView();
  for (const link of document.querySelectorAll("[data-export]")) {
    link.search = queryString({ format: link.dataset.export });
  }
}

byId("filter").onclick = () => openFilters(byId("filter"));
byId("sort").onclick = () => openSorts(byId("sort"));
byId("columns").onclick = () => openColumns(byId("columns"));
byId("reset-view").onclick = () => {
  ask({ where: table.view.where, sort: table.view.sort });
  byId("filter").focus();
};
byId("search").onsubmit = (event) => event.preventDefault();
searchBox.oninput = debounced(() => ask({ search: searchBox.value }), 200);

for (const event of ["query", "layout", "records"]) on(event, draw);
draw();
document.querySelector(".view-bar [aria-current]").closest(".tabs").scrollLeft =
  document.querySelector(".view-bar [aria-current]").offsetLeft - 80;
