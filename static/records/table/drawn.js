// Keeps a view that the server draws, a kanban or a calendar, in step with the toolbar and colleagues.
import { toast } from "../../studio/js/toasts.js";
import { byId } from "../dom.js";
import { fetchText } from "../fetching.js";
import { coalesced, swap } from "../live.js";
import { on } from "./state.js";

/** Nothing is redrawn while `isBusy`, so that a card never goes from under a finger. */
export function keepDrawn({ isBusy, extra = () => ({}) }) {
  const refresh = coalesced(async () => {
    if (isBusy()) return refresh();
    const url = new URL(location);
    for (const [name, value] of Object.entries(extra())) url.searchParams.set(name, value);
    try {
      const fresh = document.createElement("template");
      fresh.innerHTML = await fetchText(url, { headers: { "HX-Target": "records" } });
      if (isBusy()) refresh();
      else swap(byId("records"), fresh.content.childNodes);
    } catch (error) {
      toast(error.message, "error");
    }
  });
  on("query", refresh);
  on("records", refresh);
  return refresh;
}
