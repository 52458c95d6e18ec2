// The page in its frame. A new version is worked into it, so it never reloads.
import { morph } from "./morph.js";

const RETRY_MS = 3000;
const GLOW_MS = 1800;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const textsOf = (page) => [...page.querySelectorAll("[data-text]")];

/** Fires "drawing" before, and "drawn" after, each change to the frame's document. */
export class Preview extends EventTarget {
  constructor(frame, version) {
    super();
    this.frame = frame;
    this.version = version;
    this.ready = new Promise((resolve) => {
      const page = frame.contentDocument;
      if (page?.readyState === "complete" && page.URL !== "about:blank") resolve();
      else frame.addEventListener("load", resolve, { once: true });
    }).then(() => this.page.addEventListener("click", (event) => this.clicked(event)));
    this.shown = this.ready;
  }

  get page() {
    return this.frame.contentDocument;
  }

  show(version) {
    return version === this.version ? this.shown : this.refresh(version);
  }

  /** Requests go one by one, so an older answer never lands on a newer one. */
  refresh(version = this.version) {
    this.version = version;
    this.shown = this.shown.then(() => this.load()).catch(() => {
      setTimeout(() => this.refresh(), RETRY_MS);
    });
    return this.shown;
  }

  async load() {
    const response = await fetch(this.frame.src, { redirect: "manual" });
    if (response.status >= 500) throw new Error(response.statusText);
    // The frame's parser, as the studio's own policy would refuse the page's style sheet.
    const parser = new this.frame.contentWindow.DOMParser();
    if (response.ok) this.draw(parser.parseFromString(await response.text(), "text/html"));
  }

  draw(model) {
    const { page } = this;
    const before = new Map(textsOf(page).map((text) => [text.dataset.text, text.textContent]));
    const pictures = new Set(page.images);
    this.dispatchEvent(new Event("drawing"));
    morph(page.documentElement, model.documentElement, (element) => "unsaved" in element.dataset);
    this.dispatchEvent(new Event("drawn"));

    const isNew = (text) => text.textContent && text.textContent !== before.get(text.dataset.text);
    const added = [...page.querySelectorAll(".gallery img")].filter((each) => !pictures.has(each));
    this.pointOut([...added, ...textsOf(page).filter(isNew)]);
  }

  pointOut(changed) {
    const glow = "color-mix(in srgb, currentColor 16%, transparent)";
    const lit = { backgroundColor: glow, boxShadow: `0 0 0 6px ${glow}` };
    for (const element of changed) element.animate([lit, { ...lit, offset: 0.4 }, {}], GLOW_MS);

    const editing = this.page.hasFocus() && this.page.activeElement.isContentEditable;
    if (!changed.length || editing || changed.some((element) => this.isInSight(element))) return;
    this.scrollTo(changed[0], this.frame.clientHeight / 3);
  }

  isInSight(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= this.frame.clientHeight;
  }

  /** Unlike scrollIntoView and a link's own jump, this moves neither the studio nor its history. */
  scrollTo(element, margin = 0) {
    const top = element.getBoundingClientRect().top - margin;
    this.frame.contentWindow.scrollBy({ top, behavior: stillness.matches ? "instant" : "smooth" });
  }

  clicked(event) {
    const link = event.target.closest("a[href]");
    if (!link) return;
    event.preventDefault();
    const target = this.page.getElementById(link.hash.slice(1));
    if (target) this.scrollTo(target);
  }
}
