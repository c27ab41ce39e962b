// A field for each pile that is too large to draw whole.

import { byId, make, onSubmit, setText } from "./dom";
import type { Drawing } from "./protocol";

const area = byId("large", HTMLElement);

function formFor(prefix: string, send: (line: string) => void): HTMLFormElement {
  const count = make("input", {
    type: "text",
    inputMode: "numeric",
    autocomplete: "off",
    required: true,
  });
  const label = make("label", {}, make("span"), count);
  const form = make(
    "form",
    { className: "fields" },
    make("div", {}, label),
    make("button", {}, "Take"),
  );
  form.dataset.prefix = prefix;
  onSubmit(form, () => {
    send(prefix + count.value.trim());
    count.value = "";
  });
  return form;
}

/** A field stays for as long as its pile is large, and so keeps the focus. */
export function showLargePiles(piles: Drawing["largePiles"], send: (line: string) => void): void {
  const old = new Map(
    [...area.querySelectorAll("form")].map((form) => [form.dataset.prefix, form]),
  );
  let previous: HTMLElement | undefined;
  for (const { label, prefix } of piles) {
    const form = old.get(prefix) ?? formFor(prefix, send);
    if (!old.delete(prefix))
      area.insertBefore(form, previous ? previous.nextSibling : area.firstChild);
    for (const words of form.querySelectorAll("span")) setText(words, `${label}. Sticks to take`);
    previous = form;
  }
  for (const form of old.values()) form.remove();
  area.hidden = piles.length === 0;
}
