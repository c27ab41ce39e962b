// Tables and exported files as elements.

import { downloadLink, make } from "./dom";
import type { NamedBytes, Table } from "./protocol";
import { nameOf } from "./store";

function thumbnail(picture: boolean[][]): HTMLElement {
  const square = (isFilled: boolean) => make("i", { className: isFilled ? "filled" : "" });
  const rows = picture.map((row) => make("span", {}, ...row.map(square)));
  return make("span", { className: "thumbnail", ariaHidden: "true" }, ...rows);
}

export function tableOf({ caption, columns, rows }: Table): HTMLElement {
  const body = rows.map(({ cells: [first = "", ...others], line, picture, isWinning }) => {
    const heading = make("th", { scope: "row" }, first);
    if (line !== null) {
      const button = make("button", { type: "button" }, first);
      Object.assign(button.dataset, { line, heading: first });
      if (picture.length > 0) button.prepend(thumbnail(picture));
      heading.replaceChildren(button);
    }
    const cells = others.map((text) => make("td", { className: text === "0" ? "zero" : "" }, text));
    return make("tr", { className: isWinning ? "winning" : "" }, heading, ...cells);
  });
  const head = make("tr", {}, ...columns.map((name) => make("th", { scope: "col" }, name)));
  const table = make(
    "table",
    {},
    make("caption", {}, caption),
    make("thead", {}, head),
    make("tbody", {}, ...body),
  );
  // It may scroll, so the keyboard must be able to reach it.
  return make("div", { className: "table", tabIndex: 0, role: "group", ariaLabel: caption }, table);
}

/** A picture is shown as an image, in which nothing can run, with its description as text. */
function figureOf(bytes: Uint8Array<ArrayBuffer>): HTMLElement {
  const picture = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml");
  const words = (tag: string) => picture.querySelector(tag)?.textContent ?? "";
  const src = URL.createObjectURL(new Blob([bytes], { type: "image/svg+xml" }));
  return make(
    "figure",
    {},
    make("img", { src, alt: words("title") }),
    make("figcaption", {}, words("desc")),
  );
}

/** Starts the download, and gives what stays in the transcript. */
export function exported({ path, bytes }: NamedBytes): HTMLElement[] {
  const link = downloadLink(nameOf(path), bytes);
  link.click();
  return [...(/\.svg$/i.test(path) ? [figureOf(bytes)] : []), make("p", {}, link)];
}
