const SVG = "http://www.w3.org/2000/svg";
const sprite = document.querySelector('meta[name="icons"]').content;

/** The same element as the `icon` template tag draws. */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `${sprite}#${name}`);
  svg.append(use);
  return svg;
}
