import { readDraft, saveDraft } from "./drafts.js";

const UNANSWERED = "Choose an answer, or tick “I'm not sure yet”.";

/** Shows one question at a time, and keeps the answers until they are accepted. */
export class QuestionForm {
  constructor(form) {
    this.form = form;
    this.questions = [...form.querySelectorAll("fieldset")];
    this.inputs = [...form.querySelectorAll("fieldset :is(input:not([type=hidden]), textarea)")];
    this.index = 0;
    this.restore();
    this.draw();

    form.addEventListener("input", ({ target }) => this.answered(target));
    form.addEventListener("click", ({ target }) => this.clicked(target.closest("button")));
    form.addEventListener("keydown", (event) => this.pressed(event));
    form.addEventListener("submit", (event) => this.sending(event));
    form.addEventListener("move-sent", async ({ detail }) => {
      if (await detail.accepted) saveDraft(form.dataset.gate, null);
    });
  }

  restore() {
    const draft = readDraft(this.form.dataset.gate);
    if (!draft) return;
    this.index = draft.index;
    this.inputs.forEach((input, n) => setState(input, draft.states[n]));
  }

  save() {
    saveDraft(this.form.dataset.gate, { index: this.index, states: this.inputs.map(stateOf) });
  }

  /** "Not sure" and a real answer exclude each other. */
  answered(input) {
    const inputs = this.inputsOf(input.closest("fieldset"));
    const excluded = inputs.filter((other) => isUnsure(other) !== isUnsure(input));
    if (stateOf(input)) excluded.forEach((other) => setState(other, ""));
    this.save();
    this.draw();
  }

  clicked(button) {
    if (button?.dataset.go) this.go(Number(button.dataset.go));
    if (button?.dataset.step) this.go(this.index + Number(button.dataset.step));
  }

  pressed(event) {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    if (this.index < this.questions.length - 1) this.go(this.index + 1);
    else this.form.requestSubmit();
  }

  sending(event) {
    const open = this.questions.findIndex((question) => !this.isAnswered(question));
    if (open === -1) return;
    event.preventDefault();
    this.go(open);
    this.form.querySelector("[data-error]").textContent = UNANSWERED;
  }

  go(index) {
    this.index = index;
    this.save();
    this.draw();
    this.questions[index].querySelector("legend").focus();
  }

  draw() {
    const find = (selector) => this.form.querySelector(selector);
    const done = this.questions.map((question) => this.isAnswered(question));
    const isLast = this.index === this.questions.length - 1;
    const isComplete = done.every(Boolean);

    this.questions.forEach((question, n) => {
      const chip = find(`[data-go="${n}"]`);
      question.hidden = n !== this.index;
      chip.ariaCurrent = n === this.index ? "step" : null;
      chip.toggleAttribute("data-answered", done[n]);
    });
    find("[data-count]").textContent = `${done.filter(Boolean).length} of ${done.length} answered`;
    find("[data-error]").textContent = "";
    find('[data-step="-1"]').hidden = this.index === 0;
    find('[data-step="1"]').hidden = isLast;
    find('[data-step="1"]').classList.toggle("primary", !isComplete);
    find("[data-submit]").classList.toggle("primary", isComplete || isLast);
  }

  inputsOf(question) {
    return this.inputs.filter((input) => question.contains(input));
  }

  isAnswered(question) {
    return this.inputsOf(question).some((input) => (isBox(input) ? input.checked : input.value.trim()));
  }
}

const isBox = (input) => input.type === "radio" || input.type === "checkbox";
const isUnsure = (input) => input.name.startsWith("unsure.");
const stateOf = (input) => (isBox(input) ? input.checked : input.value);

function setState(input, state) {
  if (isBox(input)) input.checked = Boolean(state);
  else input.value = state ?? "";
}
