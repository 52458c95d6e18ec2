// The editor's forms: rows that are added, moved and removed, and inputs that depend on a choice.
const form = document.getElementById("part");
let added = 0;
let unsaved = "unsaved" in form.dataset;

function showWhatApplies() {
  for (const part of form.querySelectorAll("[data-shown-for]")) {
    const chosen = form.elements[part.closest("[data-switch]").dataset.switch].value;
    part.hidden = !part.dataset.shownFor.split(" ").includes(chosen);
  }
}

const own = (rows, selector) => rows.querySelector(`:scope > ${selector}`);

const actions = {
  add(rows) {
    const path = rows.dataset.rows;
    const name = `new${++added}`;
    const blank = own(rows, "template").innerHTML.replaceAll(`${path}.NEW`, `${path}.${name}`);
    own(rows, "ol").insertAdjacentHTML("beforeend", blank);
    const row = own(rows, "ol").lastElementChild;
    row.querySelector("[type=hidden]").value = name;
    row.querySelector("input:not([type=hidden]), textarea, select").focus();
  },
  up(rows, row) {
    row.previousElementSibling?.before(row);
    own(row, ".row-tools [data-row=up]").focus();
  },
  remove(rows, row) {
    row.remove();
    own(rows, ".rows-heading button").focus();
  },
};

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-row]");
  if (!button) return;
  actions[button.dataset.row](button.closest("[data-rows]"), button.closest("li"));
  form.dispatchEvent(new Event("input"));
});

form.addEventListener("input", () => {
  unsaved = true;
  form.dataset.unsaved = "";
  showWhatApplies();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});

form.addEventListener("submit", () => (unsaved = false));
document.querySelector("[data-discard]")?.addEventListener("click", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

showWhatApplies();
form.querySelector(".error")?.scrollIntoView({ block: "center" });
