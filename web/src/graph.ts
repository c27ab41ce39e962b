// The edges of a graph, drawn behind the buttons of its row.

import type { GraphPicture } from "./protocol";

const SVG = "http://www.w3.org/2000/svg";

/** Draws the edges and puts each button in its place. A row with no picture loses its old one. */
export function showGraph(
  cells: HTMLElement,
  buttons: HTMLButtonElement[],
  picture: GraphPicture | undefined,
): void {
  cells.querySelector("svg")?.remove();
  if (!picture) return;
  const [width, height] = picture.size;
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("aria-hidden", "true");
  for (const line of picture.lines) {
    svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", line);
  }
  cells.prepend(svg);
  cells.style.setProperty("--width", `${width}px`);
  for (const [index, [x, y]] of picture.places.entries()) {
    buttons[index]?.style.setProperty("--x", `${(100 * x) / width}%`);
    buttons[index]?.style.setProperty("--y", `${(100 * y) / height}%`);
  }
}
