// Keeps the element marked data-live up to date, by fetching its page again.
import { toast } from "../studio/js/toasts.js";
import { fetchText } from "./fetching.js";
import { coalesced, swap, watch } from "./live.js";

const part = document.querySelector("[data-live]");

async function refresh() {
  try {
    const page = new DOMParser().parseFromString(await fetchText(location.href), "text/html");
    const fresh = page.getElementById(part.id);
    if (fresh) swap(part, fresh.childNodes);
  } catch (error) {
    if (error.status === 404) toast("Someone has just deleted this.", "warning");
  }
}

watch(part.dataset.live, part.dataset.version, coalesced(refresh, 500));
