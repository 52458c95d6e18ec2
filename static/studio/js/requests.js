// Signs htmx's requests, and says so when one fails.
import { csrfToken } from "./csrf.js";
import { toast } from "./toasts.js";

export const OFFLINE = "Sayso cannot be reached. Check your connection and try again.";

/** A refusal comes as plain text. Anything else is a page, which a toast cannot show. */
export function failureMessage(status, contentType, body) {
  if (contentType?.startsWith("text/plain") && body) return body;
  if (status === 403) return "This page has expired. Reload it and try again.";
  if (status === 404) return "That is no longer there. Reload the page.";
  return "Something went wrong on our side. Try again.";
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const contentType = xhr.getResponseHeader("Content-Type");
  toast(failureMessage(xhr.status, contentType, xhr.responseText), "error");
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => toast(OFFLINE, "error"));
}
