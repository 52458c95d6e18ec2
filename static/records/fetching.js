import { csrfToken } from "../studio/js/csrf.js";
import { OFFLINE, failureMessage } from "../studio/js/requests.js";

/** Whatever goes wrong, the error's message can be shown to the person. */
async function fetchOrRefuse(url, options) {
  // Asking as htmx does gets refusals as plain text.
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken(), ...options.headers };
  const response = await fetch(url, { cache: "no-store", ...options, headers }).catch(() => {
    throw new Error(OFFLINE);
  });
  if (response.headers.has("HX-Redirect")) {
    throw new Error("You are signed out. Sign in again in another tab, then reload this one.");
  }
  if (response.ok) return response;
  const { status } = response;
  const type = response.headers.get("Content-Type");
  const refusal =
    type === "application/json"
      ? await response.json()
      : { message: failureMessage(status, type, await response.text()) };
  throw Object.assign(new Error(), refusal, { status });
}

export const fetchJson = async (url, options = {}) => (await fetchOrRefuse(url, options)).json();
export const fetchText = async (url, options = {}) => (await fetchOrRefuse(url, options)).text();

export function postJson(url, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return fetchJson(url, { method: "POST", headers, body: JSON.stringify(body) });
}
