import { csrfToken } from "../studio/js/csrf.js";
import { OFFLINE, failureMessage } from "../studio/js/requests.js";

/** Fetch JSON. Whatever goes wrong, the error's message can be shown to the person. */
export async function fetchJson(url, options = {}) {
  // Asking as htmx does gets refusals as plain text.
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error(OFFLINE);
  });
  if (response.headers.has("HX-Redirect")) {
    throw new Error("You are signed out. Sign in again in another tab, then reload this one.");
  }
  if (response.ok) return response.json();
  const contentType = response.headers.get("Content-Type");
  throw new Error(failureMessage(response.status, contentType, await response.text()));
}
