// The site around the frame: whom it has signed in, and what it may keep for the chat.
import { attempt, redraw, showTrouble, state } from "./drawing.js";
import * as visit from "./visit.js";

const ANSWER_WITHIN_MS = 1500;

const page = document.getElementById("visit").dataset;
let token = "";
let offered = "";

/** Only to tell one customer's conversation from the next one's. The server does the checking. */
function subjectOf(jwt) {
  try {
    return JSON.parse(atob(jwt.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub ?? "";
  } catch {
    return "";
  }
}

function identify(given) {
  token = given;
  offered = "";
  const subject = visit.current()?.subject;
  if (subject && subject !== subjectOf(token)) visit.forget(); // They signed out.
}

/** A token that is refused still lets the visitor talk, unverified. */
export async function vouch() {
  if (!token || state().method !== "signed_token" || "verified" in state()) return;
  offered = token;
  try {
    await visit.act("identity-token", { identity_token: token });
    visit.note({ subject: subjectOf(token) });
  } catch (error) {
    if (error.code === "bad_identity_token") return showTrouble(error.message);
    offered = "";
    throw error;
  }
}

function vouchIfNew() {
  const idle = !("working" in state() || "ended" in state());
  if (visit.current() && idle && token && token !== offered) {
    offered = token;
    attempt(vouch);
  }
}

/** Any site can frame an agent that lists none, and must not hold what a passkey unlocks. */
function keepWithHost(kept, origin) {
  if (visit.hasStorage || !("trustsHost" in page)) return;
  visit.keepElsewhere(kept, (text) => parent.postMessage({ sayso: "keep", text }, origin));
}

function listenToHost(resolve) {
  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== parent || data?.sayso !== "identify") return;
    if ("kept" in data) keepWithHost(data.kept, origin);
    identify(String(data.token ?? ""));
    resolve();
    await redraw({ quietly: true });
    vouchIfNew();
  });
  parent.postMessage({ sayso: "ready" }, "*");
  setTimeout(resolve, ANSWER_WITHIN_MS);

  const close = () => parent.postMessage({ sayso: "close" }, "*");
  document.getElementById("close").addEventListener("click", close);
  addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && close());
}

/** Resolves once it is known whose conversation may be shown. */
export function meetHost() {
  document.addEventListener("talk-drawn", vouchIfNew);
  const linked = new URLSearchParams(location.hash.slice(1)).get("identity_token");
  if (linked) {
    identify(linked);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return "embedded" in page ? new Promise(listenToHost) : Promise.resolve();
}
