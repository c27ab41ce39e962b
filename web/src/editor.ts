// The editor for scripts. What is typed in it is kept until it is saved or replaced on purpose.

import { byId, downloadLink } from "./dom";
import { FOLDER, nameOf, type Store } from "./store";

const SCRIPTS = `${FOLDER}/scripts/`;
const DRAFT = "nimvox draft";
const BAD_NAME = "A script's name is letters, digits, hyphens and underscores.";

/** Short enough to read at once, and a game already. */
const SAMPLE = `// Take 1, 3 or 4 from one pile.
fn options(state) {
    if state.len() != 1 { throw "a position is one pile"; }
    let pile = state[0];
    let takes = [1, 3, 4].filter(|n| n <= pile);
    takes.map(|n| [pile - n])
}

fn start() { [15] }

fn piles(state) { state }

fn describe(from, to) { "take " + (from[0] - to[0]) }
`;

export class Editor {
  private readonly name = byId("script-name", HTMLInputElement);
  private readonly text = byId("script-text", HTMLTextAreaElement);
  private readonly list = byId("script-list", HTMLSelectElement);
  /** The file that is being edited, as it was when it was opened or last saved. */
  private opened = { path: "", text: SAMPLE };

  constructor(
    private readonly store: Store,
    private readonly send: (line: string) => Promise<unknown>,
    private readonly tell: (text: string) => void,
  ) {
    this.restoreDraft();
    for (const field of [this.name, this.text])
      field.addEventListener("input", () => this.keepDraft());
    this.onClick("script-save", (path) => this.tell(`Saved ${nameOf(path)}.`));
    this.onClick("script-run", (path) => this.send(`run ${this.typed(path)}`));
    this.onClick("script-against", (path) => this.send(`opponent ${this.typed(path)}`));
    this.onClick("script-use", async (path) => {
      await this.send(`use ${this.typed(path)}`);
      await this.send(`new ${nameOf(path).replace(/\.rhai$/, "")}`);
    });
    this.onClick("script-download", (path) => {
      const file = this.store.files.get(path);
      if (file) downloadLink(nameOf(path), file.bytes).click();
    });
    byId("script-open", HTMLButtonElement).addEventListener(
      "click",
      () => void this.open(this.list.value),
    );
  }

  /** With its ending, a name cannot be taken for a bundled script's. */
  private typed(path: string): string {
    return path.startsWith(SCRIPTS) ? nameOf(path) : path;
  }

  /** Each button saves first. */
  private onClick(id: string, action: (path: string) => unknown): void {
    byId(id, HTMLButtonElement).addEventListener("click", async () => {
      const path = await this.save();
      if (path) action(path);
    });
  }

  private restoreDraft(): void {
    [this.name.value, this.text.value] = ["my_game", SAMPLE];
    try {
      const draft = localStorage.getItem(DRAFT);
      if (draft) [this.name.value, this.text.value, this.opened] = JSON.parse(draft);
    } catch {
      // Without storage there is no draft.
    }
  }

  private keepDraft(): void {
    try {
      localStorage.setItem(DRAFT, JSON.stringify([this.name.value, this.text.value, this.opened]));
    } catch {
      // The store says once that nothing is being kept.
    }
  }

  showList(): void {
    const chosen = this.list.value;
    const paths = this.store.paths(/\.rhai$/i);
    if (paths.join() === [...this.list.options].map(({ value }) => value).join()) return;
    this.list.replaceChildren(
      ...paths.map((path) => new Option(nameOf(path), path, false, path === chosen)),
    );
    byId("script-choice", HTMLElement).hidden = paths.length === 0;
  }

  /** Gives the script's path, unless its name will not do. */
  private async save(): Promise<string | undefined> {
    const name = this.name.value.trim().replace(/\.rhai$/i, "");
    const isOpened = nameOf(this.opened.path) === `${name}.rhai`;
    if (!isOpened && !/^[\p{L}\p{N}_-]+$/u.test(name)) return void this.tell(BAD_NAME);
    const path = isOpened ? this.opened.path : `${SCRIPTS}${name}.rhai`;
    const text = this.text.value;
    await this.store.refresh();
    const old = this.store.text(path);
    if (old !== undefined && old !== text && !(isOpened && old === this.opened.text)) {
      const copy = this.store.freePath(path, "old");
      await this.store.writeText(copy, old);
      this.tell(`The script that had that name is kept as ${nameOf(copy)}.`);
    }
    if (old?.replaceAll("\r\n", "\n") !== text) await this.store.writeText(path, text);
    this.opened = { path, text: this.store.text(path) ?? text };
    this.keepDraft();
    return path;
  }

  async open(path: string): Promise<void> {
    const hasChanges = this.text.value !== this.opened.text.replaceAll("\r\n", "\n");
    if (hasChanges && !(await this.save())) return;
    const text = this.store.text(path) ?? "";
    [this.name.value, this.text.value, this.opened] = [
      nameOf(path).replace(/\.rhai$/i, ""),
      text,
      { path, text },
    ];
    this.keepDraft();
    byId("scripts", HTMLDetailsElement).open = true;
    this.tell(`${nameOf(path)} is in the editor.`);
  }
}
