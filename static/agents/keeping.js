// What is unfolded, and how far down the person has read, outlast the server's redraws.
const unfolded = new Map();
const scrolled = new Map();
const restored = new WeakSet();

function restore() {
  for (const element of document.querySelectorAll("[data-keep], [data-keep-scroll]")) {
    if (restored.has(element)) continue;
    restored.add(element);
    if (unfolded.has(element.id)) element.open = unfolded.get(element.id);
    // After the others that follow a redraw, which decide how tall it is.
    if (scrolled.has(element.id)) queueMicrotask(() => element.scrollTo(0, scrolled.get(element.id)));
  }
}

document.addEventListener("toggle", ({ target }) => {
  if (target.matches("[data-keep]")) unfolded.set(target.id, target.open);
}, true);

document.addEventListener("scroll", ({ target }) => {
  if (target.matches?.("[data-keep-scroll]")) scrolled.set(target.id, target.scrollTop);
}, true);

// A poll that cannot reach the server tries again by itself; a toast each time would pile up.
document.body.addEventListener("htmx:sendError", (event) => {
  if (event.target.matches("[data-quiet]")) event.stopPropagation();
});
document.body.addEventListener("htmx:responseError", (event) => {
  if (!event.target.matches("[data-quiet]")) return;
  if (event.detail.xhr.status < 500) event.target.remove();
  else event.stopPropagation();
});

new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
restore();
