// On a small screen, what a button far down the page does would be out of sight. So the page
// scrolls to it. The focus stays, and after a key nothing scrolls.

import { byId } from "./dom";

let wanted: HTMLElement | undefined;

document.addEventListener("pointerdown", ({ target }) => {
  const place = target instanceof Element ? target.closest<HTMLElement>("[data-shows]") : null;
  wanted = place?.dataset.shows ? byId(place.dataset.shows, HTMLElement) : undefined;
});
document.addEventListener("keydown", () => {
  wanted = undefined;
});

export function bringIntoSight(): void {
  wanted?.scrollIntoView({ block: "nearest" });
  wanted = undefined;
}
