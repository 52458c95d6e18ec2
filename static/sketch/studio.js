// Keeps the preview and its tools in step with the conversation, which the server redraws.
import { offerChoices } from "./connections.js";
import "./devices.js";
import { Editor } from "./editor.js";
import { Preview } from "./preview.js";

const find = (id) => document.getElementById(id);
const canvas = find("canvas");
const preview = new Preview(find("preview"), canvas.dataset.version);
const editor = new Editor(preview, canvas.dataset);
offerChoices(preview);

function enable(id, enabled) {
  find(id)?.toggleAttribute("disabled", !enabled);
}

function follow() {
  const state = find("page-state").dataset;
  const [blank, working] = ["blank" in state, "working" in state];
  enable("undo", "canUndo" in state && !working);
  enable("redo", "canRedo" in state && !working);
  enable("open-publish", !blank || state.publication !== "private");
  canvas.toggleAttribute("data-working", working);
  canvas.dataset.publication = state.publication;
  for (const tag of canvas.querySelectorAll("[data-when]")) {
    tag.hidden = tag.dataset.when !== state.publication;
  }
  preview.show(state.version).then(() => {
    canvas.toggleAttribute("data-blank", "blank" in find("page-state").dataset);
  });
}

new MutationObserver(follow).observe(find("studio"), { childList: true });
document.body.addEventListener("page-changed", () => htmx.trigger("#listener", "catch-up"));
follow();

// Undo, History and Publish must count an edit that is still on its way to the server.
canvas.addEventListener("htmx:confirm", (event) => {
  if (!editor.isSaving || event.detail.question) return;
  event.preventDefault();
  editor.saved.then(() => event.detail.issueRequest(true));
});

canvas.addEventListener("version-restored", () => find("history").close());

// Until the answer comes, the dialog would offer to publish an older version.
find("publish").addEventListener("close", () => find("publication").replaceChildren());

find("add-pictures")?.addEventListener("htmx:afterRequest", ({ currentTarget }) => {
  currentTarget.reset();
});

find("show-conversation").addEventListener("click", ({ currentTarget: button }) => {
  button.ariaPressed = button.ariaPressed !== "true";
  find("thread").scrollTop = find("thread").scrollHeight;
});
