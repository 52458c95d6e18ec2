import { csrfToken } from "../../js/csrf.js";
import { failureMessage, OFFLINE } from "../../js/requests.js";
import { Trouble } from "./trouble.js";

const PATIENCE_MS = 90_000;
const RETRY_AFTER_MS = [400, 1200, 2500];

export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves to the answer's JSON, if it has any. Every failure is a Trouble. */
export async function ask(url, options = {}) {
  // Sayso gives htmx its refusals as plain text.
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  let response, body;
  try {
    response = await fetch(url, { method: "POST", headers, signal, ...options });
    body = await response.text();
  } catch {
    throw new Trouble(OFFLINE, { passing: true });
  }
  const { ok, status } = response;
  if (response.headers.has("HX-Redirect")) {
    throw new Trouble("You are signed out. Reload the page to sign in again.");
  }
  if (ok) return body ? JSON.parse(body) : null;
  const message = failureMessage(status, response.headers.get("Content-Type"), body);
  throw new Trouble(message, { status, passing: status >= 500 || status === 429 });
}

/** Only for requests that do no harm when they arrive twice. */
export async function askPatiently(url, options) {
  for (const pause of RETRY_AFTER_MS) {
    try {
      return await ask(url, options);
    } catch (trouble) {
      if (!trouble.passing) throw trouble;
      await wait(pause);
    }
  }
  return ask(url, options);
}
