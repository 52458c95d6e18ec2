// Adds a chat button to someone else's page. The chat itself is in a frame.
(() => {
  const script = document.currentScript;
  const address = new URL(script.src.replace(/\/embed\.js(\?.*)?$/, "?embedded"));
  const { label = "Chat", colour = "#5552d9", side = "right" } = script.dataset;
  const openKey = `sayso-open ${address.pathname}`;
  const visitKey = `sayso-visit ${address.pathname}`;
  let token = script.dataset.identityToken ?? "";
  let frame = null;

  // A sheet made here is allowed where the page's policy forbids inline styles.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial; }
    button, iframe {
      position: fixed; z-index: 2147483000; ${side === "left" ? "left" : "right"}: 20px;
      border: 0; box-shadow: 0 4px 12px #0002, 0 12px 40px #0003;
    }
    button {
      bottom: 20px; min-height: 48px; padding: 0 22px; border-radius: 24px;
      color: white; font: 600 15px system-ui, sans-serif; cursor: pointer;
    }
    button:focus-visible { outline: 2px solid black; box-shadow: 0 0 0 5px white; }
    iframe {
      bottom: 80px; width: 390px; height: min(640px, 100dvh - 100px);
      border-radius: 14px; background: Canvas; color-scheme: light dark;
    }
    @media (width < 480px), (height < 480px) {
      iframe { inset: 0; width: 100%; height: 100dvh; border-radius: 0; }
    }
  `);

  const host = document.createElement("div");
  const root = host.attachShadow({ mode: "open" });
  const button = root.appendChild(document.createElement("button"));
  root.adoptedStyleSheets = [sheet];
  button.textContent = label;
  button.style.background = colour;
  button.setAttribute("aria-expanded", "false");

  const tell = (message) => frame?.contentWindow?.postMessage(message, address.origin);

  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null; // The browser keeps nothing for this site.
    }
  }

  function show(open) {
    if (open && !frame) {
      frame = Object.assign(document.createElement("iframe"), {
        src: address,
        title: label,
        allow: "publickey-credentials-get; publickey-credentials-create; microphone; autoplay",
      });
      root.append(frame);
    }
    if (frame) frame.hidden = !open;
    if (!open) tell({ sayso: "closed" });
    button.setAttribute("aria-expanded", open);
    withStorage((storage) => storage.setItem(openKey, open ? "yes" : ""));
  }

  button.addEventListener("click", () => {
    show(!frame || frame.hidden);
    if (!frame.hidden) frame.focus();
  });

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame?.contentWindow || origin !== address.origin) return;
    if (data?.sayso === "ready") {
      tell({ sayso: "identify", token, kept: withStorage((storage) => storage.getItem(visitKey)) });
    } else if (data?.sayso === "keep") {
      withStorage((storage) => storage.setItem(visitKey, data.text));
    } else if (data?.sayso === "close") {
      show(false);
      button.focus();
    }
  });

  window.Sayso = {
    open: () => show(true),
    close: () => show(false),
    /** Call it with a fresh token after signing in, and with nothing after signing out. */
    identify(given) {
      token = given ?? "";
      tell({ sayso: "identify", token });
    },
  };

  function mount() {
    document.body.append(host);
    if (withStorage((storage) => storage.getItem(openKey))) show(true);
    dispatchEvent(new Event("sayso:ready"));
  }

  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
