// Finding and making elements. Text is only ever set as text.

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks its ${id}.`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A screen reader may announce a change even to the same value. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(element: Element, name: string, value: string | undefined): void {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Makes a change. If that hides or removes what has the focus, the focus goes to `heir`. */
export function keepingFocus(change: () => void, heir: () => HTMLElement | undefined): void {
  const focused = document.activeElement;
  change();
  const isGone =
    focused instanceof HTMLElement &&
    focused !== document.body &&
    focused.getClientRects().length === 0;
  if (isGone) heir()?.focus({ preventScroll: true });
}

export function onSubmit(form: HTMLFormElement, action: () => void): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** A link that saves these bytes as a file. */
export function downloadLink(name: string, bytes: Uint8Array<ArrayBuffer>): HTMLAnchorElement {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  return make("a", { href, download: name }, `Download ${name}`);
}
