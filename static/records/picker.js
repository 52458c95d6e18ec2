// Chooses linked records by searching, so that it works however many there are.
import { announce } from "../studio/js/toasts.js";
import { fetchJson } from "./fetching.js";

const TYPING_PAUSE_MS = 150;

class Picker {
  /** Counts searches, so that a slow answer to an earlier one is ignored. */
  searches = 0;

  constructor(root) {
    this.root = root;
    this.input = root.querySelector('[role="combobox"]');
    this.popup = root.querySelector(".picker-popup");
    this.list = root.querySelector('[role="listbox"]');
    this.note = root.querySelector(".help");

    this.input.addEventListener("input", () => this.search(TYPING_PAUSE_MS));
    this.input.addEventListener("click", () => this.search());
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    this.input.addEventListener("blur", () => this.close());
    // The input keeps the focus while an option is pressed.
    this.popup.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", ({ target }) => this.choose(target.closest(".menu-item")));
  }

  get active() {
    return this.list.querySelector('[aria-selected="true"]');
  }

  async search(pause = 0) {
    const search = ++this.searches;
    this.activate(null);
    if (this.popup.hidden) this.show([], "Searching…");
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (search !== this.searches) return;
    const query = new URLSearchParams({ search: this.input.value });
    try {
      const { results, more } = await fetchJson(`${this.root.dataset.url}?${query}`);
      if (search === this.searches) this.show(results, this.noteFor(results, more));
    } catch (error) {
      if (search === this.searches) this.show([], error.message);
    }
  }

  noteFor(results, more) {
    if (more) return "Keep typing to find others.";
    if (results.length) return "";
    return this.input.value ? "No records match." : "That table has no records yet.";
  }

  show(results, note) {
    this.list.replaceChildren(...results.map((result) => this.optionFor(result)));
    this.list.hidden = !results.length;
    this.note.textContent = note;
    this.popup.hidden = false;
    this.input.setAttribute("aria-expanded", results.length > 0);
    this.popup.scrollIntoView({ block: "nearest" });
    this.activate(this.list.firstElementChild);
    if (!results.length) announce(note);
  }

  optionFor({ id, title }) {
    const option = document.createElement("div");
    option.id = `${this.list.id}-${id}`;
    option.className = "menu-item";
    option.role = "option";
    option.dir = "auto";
    option.dataset.id = id;
    option.textContent = title;
    return option;
  }

  activate(option) {
    this.active?.removeAttribute("aria-selected");
    this.input.removeAttribute("aria-activedescendant");
    if (!option) return;
    option.setAttribute("aria-selected", "true");
    option.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", option.id);
  }

  choose(option) {
    if (!option) return;
    const many = "many" in this.root.dataset;
    for (const chip of this.root.querySelectorAll(".chosen")) {
      if (!many || chip.querySelector("input").value === option.dataset.id) chip.remove();
    }
    const chip = this.root.querySelector("template").content.firstElementChild.cloneNode(true);
    chip.querySelector("input").value = option.dataset.id;
    chip.querySelector("span").textContent = option.textContent;
    chip.querySelector("button").setAttribute("aria-label", `Remove ${option.textContent}`);
    this.input.before(chip);
    announce(`${option.textContent} chosen.`);
    this.close();
  }

  /** Text that was typed but not chosen goes too, so that it never looks like a link. */
  close() {
    this.searches++;
    this.activate(null);
    this.popup.hidden = true;
    this.input.value = "";
    this.input.setAttribute("aria-expanded", "false");
  }

  onKey(event) {
    const open = !this.popup.hidden;
    const options = this.list.children;
    if (event.isComposing) return;
    if (event.key === "ArrowDown" && !open) this.search();
    else if (!open) return;
    else if (event.key === "ArrowDown") this.activate(this.active?.nextSibling ?? options[0]);
    else if (event.key === "ArrowUp") this.activate(this.active?.previousSibling ?? this.list.lastChild);
    else if (event.key === "Enter") this.choose(this.active);
    else if (event.key === "Escape") this.close();
    else return;
    event.preventDefault();
  }
}

for (const root of document.querySelectorAll(".picker")) new Picker(root);

// A chosen file is a chip too.
document.addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-remove]")?.closest(".chosen");
  if (!chip) return;
  chip.parentElement.querySelector(':scope > input:not([type="hidden"])').focus();
  chip.remove();
});
