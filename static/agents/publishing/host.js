// What the surrounding site says about its signed-in customer. It is told nothing in return.
import { attempt, redraw, showTrouble, state } from "./drawing.js";
import * as visit from "./visit.js";

const ANSWER_WITHIN_MS = 1500;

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
    if (error.code !== "bad_identity_token") throw error;
    showTrouble(error.message);
  }
}

function vouchIfNew() {
  const idle = !("working" in state() || "ended" in state());
  if (visit.current() && idle && token && token !== offered) {
    offered = token;
    attempt(vouch);
  }
}

function listenToHost(resolve) {
  addEventListener("message", async ({ source, data }) => {
    if (source !== parent || data?.sayso !== "identify") return;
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
  const embedded = "embedded" in document.getElementById("visit").dataset;
  return embedded ? new Promise(listenToHost) : Promise.resolve();
}
