/** Keeps the page in step with the server, whatever becomes of the socket. */
const POLL_MS = 4000;
const RECONNECT_MS = 3000;
const TRY_AGAIN = 4503;

const listener = document.getElementById("listener");
const notice = document.getElementById("unreachable");
let connected = false;
let leaving = false;

const catchUp = () => htmx.trigger(listener, "catch-up");
const isPlain = (form) => form.getAttribute("method") === "post";

htmx.config.wsReconnectDelay = () => RECONNECT_MS * (0.5 + Math.random());

listener.addEventListener("htmx:wsOpen", () => (connected = true));
listener.addEventListener("htmx:wsClose", ({ detail: { event, socketWrapper } }) => {
  connected = false;
  // htmx reconnects by itself only after the standard codes, which our server cannot send.
  if (event.code === TRY_AGAIN) setTimeout(socketWrapper.reconnect, htmx.config.wsReconnectDelay());
});
for (const news of ["htmx:wsOpen", "htmx:wsClose", "htmx:wsAfterMessage"]) {
  listener.addEventListener(news, catchUp);
}

// A socket can also die in silence, as when a laptop sleeps.
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
setInterval(() => {
  const working = document.querySelector("#studio [data-live]");
  if (!document.hidden && (working || !connected || !notice.hidden)) catchUp();
}, POLL_MS);

// A form that deletes the design is on its way elsewhere, and a reload would overtake it.
addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented && isPlain(event.target)));
addEventListener("pageshow", () => (leaving = false));

listener.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (leaving) return;
  if (xhr.status === 403 || xhr.status === 404) location.reload(); // Deleted, or no longer ours.
  else notice.hidden = xhr.status > 0 && xhr.status < 400;
});

// The notice goes when the trouble does; a toast would stay.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  listener.addEventListener(failure, (event) => event.stopPropagation());
}
