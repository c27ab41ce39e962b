// Files in and out of the browser: saves, scripts, graphs, and everything as one zip.

import { unzipSync, zipSync } from "fflate";
import { byId, downloadLink, make } from "./dom";
import type { Editor } from "./editor";
import { unpack } from "./packed";
import type { NamedBytes } from "./protocol";
import { JOURNAL, type Session } from "./session";
import { FOLDER, isSame, nameOf, type Store } from "./store";

const SAVE = new RegExp(`^${FOLDER}/saves/[^/]+\\.jsonl$`, "i");
/** The most that is taken in at once, unpacked. */
const MOST_BYTES = 256_000_000;
/** The zip has the layout of the terminal's folder. Files from the page's working folder go in this. */
const LOOSE = "working/";
const OURS =
  /^(settings\.toml|[^/]+\.json|history\.txt|(saves|scripts|running|memories|players|working)\/.*[^/])$/;

const GRAPH = /\.(g6|s6|d6|dot|gv|csv|tsv|txt|edges|edgelist|adjlist)$/i;

const UNKNOWN =
  "Choose a script (.rhai), a saved game (.jsonl), a graph (.g6, .dot or .csv), or a zip from Download everything.";
const TOO_LARGE = "That file is too large: the most is 256 megabytes.";
const NOT_A_SAVE = "That is not a saved game. Nothing has changed.";
const NOT_OURS = "That is not a zip from Download everything. Nothing has changed.";

function unzip(bytes: Uint8Array): NamedBytes[] {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    total += originalSize;
    if (total > MOST_BYTES) throw new RangeError();
    return OURS.test(name) && !name.split("/").includes("..");
  };
  return Object.entries(unzipSync(bytes, { filter })).map(([name, contents]) => ({
    path: name.startsWith(LOOSE) ? `/${name.slice(LOOSE.length)}` : `${FOLDER}/${name}`,
    bytes: new Uint8Array(contents),
  }));
}

export class Files {
  private readonly list = byId("saves", HTMLUListElement);

  constructor(
    private readonly store: Store,
    private readonly session: Session,
    private readonly editor: Editor,
    private readonly tell: (text: string) => void,
  ) {
    byId("backup", HTMLButtonElement).addEventListener("click", () => void this.downloadAll());
    byId("licences", HTMLButtonElement).addEventListener("click", async () => {
      downloadLink("nimvox-licences.txt", await unpack("licence-texts")).click();
    });
    for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
      input.addEventListener("change", async () => {
        for (const file of [...(input.files ?? [])]) await this.open(file);
        input.value = "";
      });
    }
  }

  showSaves(): void {
    const paths = this.store.paths(SAVE);
    if (paths.join() === this.list.dataset.paths) return;
    this.list.dataset.paths = paths.join();
    const item = (path: string) => {
      const name = nameOf(path).replace(/\.jsonl$/i, "");
      const load = make("button", { type: "button" }, `Load ${name}`);
      load.dataset.line = `load "${name}"`;
      const download = make("button", { type: "button" }, `Download ${name}`);
      download.addEventListener("click", async () => {
        await this.store.refresh();
        const file = this.store.files.get(path);
        if (file) downloadLink(nameOf(path), file.bytes).click();
      });
      return make("li", { className: "buttons" }, load, download);
    };
    this.list.replaceChildren(...paths.map(item));
  }

  private async downloadAll(): Promise<void> {
    await this.store.refresh();
    const named = (path: string) =>
      path.startsWith(`${FOLDER}/`) ? path.slice(FOLDER.length + 1) : LOOSE + path.slice(1);
    const entries = [...this.store.files.values()].map(({ path, bytes }) => [named(path), bytes]);
    const name = `nimvox-${new Date().toISOString().slice(0, 10)}.zip`;
    downloadLink(name, new Uint8Array(zipSync(Object.fromEntries(entries)))).click();
    this.tell(`Everything is in the download ${name}.`);
  }

  private async open(file: File): Promise<void> {
    if (file.size > MOST_BYTES) return this.tell(TOO_LARGE);
    const bytes = new Uint8Array(await file.arrayBuffer());
    // A browser names a second download "monday (1).jsonl", and a save's name has no brackets.
    const name = file.name.replace(/[()]/g, "");
    await this.store.refresh();
    if (/\.zip$/i.test(name)) await this.restore(bytes);
    else if (/\.rhai$/i.test(name))
      await this.editor.open(
        await this.add(`${FOLDER}/scripts/${name.replaceAll(" ", "_")}`, bytes),
      );
    else if (/\.jsonl$/i.test(name)) {
      if (!/"version"/.test(await file.slice(0, 200).text())) return this.tell(NOT_A_SAVE);
      const path = await this.add(`${FOLDER}/saves/${name.toLowerCase()}`, bytes);
      await this.session.send(`load "${nameOf(path).replace(/\.jsonl$/, "")}"`);
    } else if (GRAPH.test(name)) {
      await this.add(`/${name}`, bytes);
      this.tell(`To play on that graph, type a game and its file: new geography file ${name}`);
    } else this.tell(UNKNOWN);
  }

  private async add(path: string, bytes: NamedBytes["bytes"]): Promise<string> {
    const kept = await this.replace([{ path, bytes }]);
    if (kept[0]) this.tell(`The file that had that name is kept as ${nameOf(kept[0])}.`);
    return path;
  }

  /** Writes the files. Gives the names under which those that they replace are kept. */
  private async replace(files: NamedBytes[]): Promise<string[]> {
    const kept = files.flatMap(({ path, bytes }) => {
      const old = this.store.files.get(path);
      return old && !isSame(old.bytes, bytes)
        ? [{ path: this.store.freePath(path, "old"), bytes: old.bytes }]
        : [];
    });
    await this.store.write([...kept, ...files]);
    return kept.map(({ path }) => path);
  }

  private async restore(zip: Uint8Array): Promise<void> {
    let files: NamedBytes[];
    try {
      files = unzip(zip);
    } catch (error) {
      return this.tell(error instanceof RangeError ? TOO_LARGE : NOT_OURS);
    }
    if (files.length === 0) return this.tell(NOT_OURS);
    // A game in hand gets a journal of its own, since any tab may be playing in the one of that number.
    let number = 1000 + this.store.paths(JOURNAL).length;
    for (const file of files.filter(({ path }) => JOURNAL.test(path))) {
      do file.path = file.path.replace(/\d+\.jsonl$/, `${++number}.jsonl`);
      while (this.store.files.has(file.path));
    }
    const kept = await this.replace(files);
    const note = kept.length > 0 ? ' What they replaced is kept, with "old" in its name.' : "";
    this.tell(`Your files are restored.${note}`);
    this.session.restart();
  }
}
