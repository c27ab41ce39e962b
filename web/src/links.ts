// A shared game as a link. Its code follows the `#`, which a browser sends to no server.

import { make } from "./dom";

const COPIED = "The link is copied.";
const NOT_COPIED = "This browser would not copy it. Copy the link by hand.";

export function linkTo(code: string, tell: (text: string) => void): HTMLElement {
  const href = new URL(`${location.pathname}#${code}`, location.href).href;
  const copy = make("button", { type: "button" }, "Copy the link");
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(href);
      tell(COPIED);
    } catch {
      tell(NOT_COPIED);
    }
  });
  return make("p", {}, make("a", { href }, `Link to game ${code}`), " ", copy);
}

/** Joins the game in the address, now and whenever that changes. */
export function followLinks(send: (line: string) => unknown): void {
  const follow = () => {
    const code = location.hash.slice(1).replaceAll("%20", " ");
    if (code === "") return;
    // A reload should resume the game, and not join it afresh.
    history.replaceState(null, "", location.href.split("#")[0]);
    send(`join ${code}`);
  };
  window.addEventListener("hashchange", follow);
  follow();
}
