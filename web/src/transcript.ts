// Every reply, under a heading for its line. It is silent: `Voice` does the announcing.

import { byId, make } from "./dom";
import type { Reply } from "./protocol";

/** Older entries are dropped, since a screen reader slows down on a long page. */
const MOST_ENTRIES = 500;

const log = byId("log", HTMLElement);

/** A drawing in characters is kept together. It is not announced. */
function paragraphs(lines: Reply["lines"]): HTMLElement[] {
  const made: HTMLElement[] = [];
  for (const { text, tone } of lines) {
    const last = made.at(-1);
    if (tone !== "picture") made.push(make("p", { className: tone }, text));
    else if (last instanceof HTMLPreElement) last.append(`\n${text}`);
    else made.push(make("pre", {}, text));
  }
  return made;
}

export function record(
  heading: string | undefined,
  lines: Reply["lines"],
  extras: HTMLElement[] = [],
): void {
  if (lines.length === 0) return;
  const entry = make("div", { className: "entry" });
  if (heading?.trim()) entry.append(make("h3", {}, heading));
  for (const element of [...paragraphs(lines), ...extras]) entry.append(element);
  log.append(entry);
  if (log.childElementCount > MOST_ENTRIES) log.firstElementChild?.remove();
  // The start of the newest reply comes into sight, and the rest of the page stays still.
  const show = () => log.scrollTo({ top: entry.offsetTop });
  show();
  entry.querySelector("img")?.addEventListener("load", show);
}
