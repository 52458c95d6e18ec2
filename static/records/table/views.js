// Adding, saving, renaming, duplicating and deleting views.
import { confirmed } from "../../studio/js/dialogs.js";
import { toast } from "../../studio/js/toasts.js";
import { byId } from "../dom.js";
import { postJson } from "../fetching.js";
import { ask, saveView, table } from "./state.js";

const asked = () => ({ where: table.query.where, sort: table.query.sort });

async function addView(view) {
  const { url } = await postJson(`${table.url}/views`, { ...asked(), ...view });
  location.assign(url);
}

function onClick(id, action) {
  byId(id).onclick = () => action().catch((error) => toast(error.message, "error"));
}

/** A dialog's form stays open, with the reason, if `action` is refused. */
export function onSubmit(id, action) {
  const form = byId(id).querySelector("form");
  const [problem, submit] = [form.querySelector(".error"), form.querySelector(".primary")];
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.matches(".busy")) return;
    submit.classList.add("busy");
    problem.textContent = "";
    await action(new FormData(form)).catch((error) => (problem.textContent = error.message));
    submit.classList.remove("busy");
  };
}

if (table.canEdit) {
  onSubmit("new-view", (sent) => {
    const [type, groupBy] = sent.get("kind").split(" ");
    return addView({
      type,
      name: sent.get("name"),
      group_by: groupBy,
      columns: table.view.columns,
    });
  });

  onSubmit("view-name", async (sent) => {
    await saveView({ name: sent.get("name") });
    document.querySelector(".view-bar [aria-current] span").textContent = table.view.name;
    byId("view-name").close();
  });

  onClick("save-view", async () => {
    await saveView(asked());
    ask({ where: table.view.where, sort: table.view.sort });
    byId("filter").focus();
    toast("The view is saved for everyone.");
  });

  onClick("duplicate-view", () => {
    const { id, name, ...view } = table.view;
    return addView({ ...view, ...asked(), name: `${[...name].slice(0, 95).join("")} copy` });
  });

  onClick("delete-view", async () => {
    const confirmTitle = `Delete the view “${table.view.name}”?`;
    if (!(await confirmed("It goes for everyone. Its records stay.", { confirmTitle }))) return;
    location.assign((await postJson(`${table.url}/views/${table.view.id}/remove`)).url);
  });
}
