// The public chat's passkey card: use one, or first create one after an emailed code.
import { attempt, scrollToEnd, state } from "../publishing/drawing.js";
import { Refused, act } from "../publishing/visit.js";
import { create, sign } from "./credentials.js";

const UNSUPPORTED = "This browser cannot use passkeys here.";
const NOT_DONE = "That was cancelled, or this device has no passkey for it. You can try again.";

const card = document.getElementById("proof");
const offer = document.getElementById("offer-proof");
let askedFor = location.hash === "#verify";
let busy = false;

function goTo(step, news = "") {
  for (const form of card.querySelectorAll("[data-step]")) form.hidden = form.dataset.step !== step;
  document.getElementById("proof-news").textContent = news;
  card.querySelector(`[data-step=${step}] :is(input, button)`).focus();
  scrollToEnd();
}

async function onDevice(ceremony, options) {
  try {
    return await ceremony(options);
  } catch (error) {
    document.getElementById("proof-elsewhere")?.removeAttribute("hidden");
    throw new Refused({ message: error.name === "NotAllowedError" ? NOT_DONE : UNSUPPORTED });
  }
}

const steps = {
  async email({ email, consent }) {
    await act("code", { email, consent: Boolean(consent) });
    goTo("code", `We sent a code to ${email}.`);
  },
  async code({ code }) {
    const credential = await onDevice(create, await act("enrolment-options", { code }));
    await act("enrolment", { credential });
    goTo("prove", "Your passkey is ready. Now use it to verify who you are.");
  },
  async prove() {
    await act("passkey", { credential: await onDevice(sign, await act("passkey-options")) });
    askedFor = false;
    for (const form of card.querySelectorAll("form")) form.reset();
    document.getElementById("proof-news").textContent = "";
    document.getElementById("scroll").focus();
  },
};

function showOrHide() {
  const now = state();
  const possible = now.method === "passkey" && !("verified" in now || "ended" in now);
  card.hidden = !(possible && (askedFor || "needsProof" in now)) || "working" in now;
  offer.hidden = !possible;
}

card.addEventListener("submit", async ({ target, submitter }) => {
  if (busy) return;
  busy = true;
  submitter?.classList.add("busy");
  const values = Object.fromEntries(new FormData(target));
  await attempt(() =>
    steps[target.dataset.step](values).finally(() => {
      submitter?.classList.remove("busy");
      busy = false;
    }),
  );
  scrollToEnd();
});

card.addEventListener("click", ({ target }) => target.dataset.go && goTo(target.dataset.go));

offer.addEventListener("click", () => {
  askedFor = !askedFor;
  showOrHide();
  card.querySelector("form:not([hidden]) :is(input, button)")?.focus();
  scrollToEnd();
});

document.addEventListener("talk-drawn", showOrHide);
