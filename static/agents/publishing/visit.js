// The visitor's conversation on the server. Its key is kept for this tab, and never in a cookie.
const { api, talk } = document.getElementById("visit").dataset;

export class Refused extends Error {
  constructor({ message, code }) {
    super(message);
    this.code = code;
  }
}

let held = null;
let keep = (text) => sessionStorage.setItem(api, text);

/** A browser that blocks other sites' cookies refuses storage to their frames too. */
export let hasStorage = true;
try {
  held = JSON.parse(sessionStorage.getItem(api));
} catch {
  hasStorage = false;
  keep = () => {};
}

function hold(visit) {
  held = visit;
  keep(JSON.stringify(visit));
}

export function keepElsewhere(kept, keeper) {
  held ??= JSON.parse(kept ?? null);
  keep = keeper;
}

async function request(url, options = {}) {
  const headers = { "Content-Type": "application/json", "X-Conversation-Key": held?.key ?? "" };
  return fetch(url, { headers, credentials: "omit", ...options }).catch(() => {
    throw new Refused({ message: "The connection was lost. Try again.", code: "offline" });
  });
}

async function post(url, body) {
  const response = await request(url, { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Refused(answer ?? { message: "Something went wrong. Try again." });
}

export const current = () => held;
export const forget = () => hold(null);
export const note = (more) => hold({ ...held, ...more });

/** The conversation is started when it is first needed. */
export async function act(route, body = {}) {
  if (!held) {
    const { id, key } = await post(api, {});
    hold({ id, key });
  }
  return post(`${api}/${held.id}/${route}`, { ...body, wait: false });
}

/** The conversation as HTML. One that has expired or was deleted gives way to a new one. */
export async function html() {
  const asked = held;
  const response = await request(asked ? `${talk}/${asked.id}` : talk);
  if (asked?.id !== held?.id) return html();
  if (response.ok) return response.text();
  if (response.status !== 404) throw new Refused({ message: "Something went wrong. Try again." });
  if (!asked) throw new Refused({ message: "This assistant is not available.", code: "gone" });
  forget();
  return html();
}
