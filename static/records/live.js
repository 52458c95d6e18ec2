// Says when a workspace has changed: at once over its socket, or by asking while there is none.
import { fetchJson } from "./fetching.js";

const POLL_MS = 4000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30000;
const NO_ACCESS = [4401, 4404];

/** `version` is the one that the page was drawn at. `onChange` is told if the structure changed. */
export function watch(path, version, onChange) {
  let connected = false;

  function hear(state) {
    if (state.version === version) return;
    const restructured = !version?.startsWith(state.structure);
    version = state.version;
    onChange(restructured);
  }

  function connect(retryMs) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onmessage = ({ data }) => {
      [connected, retryMs] = [true, FIRST_RETRY_MS];
      hear(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      connected = false;
      const longer = Math.min(retryMs * 2, LONGEST_RETRY_MS);
      if (NO_ACCESS.includes(code)) leaveIfRefused();
      else setTimeout(connect, retryMs * (0.5 + Math.random()), longer);
    };
  }

  const readState = () => fetchJson(path.replace(/socket$/, "state"));
  // If this fails, so would whatever the person does next, and that tells them.
  const ask = () => readState().then(hear, () => {});
  // A proxy can also get a socket refused, and reloading would then never end.
  const leaveIfRefused = () => readState().catch(({ status }) => status < 500 && location.reload());

  connect(FIRST_RETRY_MS);
  setInterval(() => connected || document.hidden || ask(), POLL_MS);
  // A socket can also die in silence, as when a laptop sleeps.
  document.addEventListener("visibilitychange", () => document.hidden || ask());
}

/** Runs `work` one at a time. However often it is asked for meanwhile, it runs just once more. */
export function coalesced(work, restMs = 150) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
        await new Promise((resolve) => setTimeout(resolve, restMs));
      }
    } finally {
      running = false;
    }
  };
}

/** Put new content in place of the old, keeping the focus, the scrolling and what is unfolded. */
export function swap(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  const href = focused && focused.getAttribute("href");
  const kept = [...parent.querySelectorAll("[id]")]
    .filter((each) => each.scrollTop || each.scrollLeft || each.open)
    .map(({ id, scrollTop, scrollLeft, open }) => [id, { scrollTop, scrollLeft, open }]);
  parent.replaceChildren(...children);
  htmx.process(parent);
  for (const [id, state] of kept) Object.assign(document.getElementById(id) ?? {}, state);
  const again = focused.id
    ? document.getElementById(focused.id)
    : href && parent.querySelector(`[href="${CSS.escape(href)}"]`);
  if (again) again.focus({ preventScroll: true });
}
