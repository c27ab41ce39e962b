// The user's files: all in memory, and in IndexedDB where the browser allows that.

import { type IDBPDatabase, openDB } from "idb";
import type { NamedBytes, StoredFile } from "./protocol";

export const FOLDER = "/nimvox";

const NOT_STORED =
  "This browser is refusing to store more, so what you do now will be lost when the tab closes. " +
  "Download everything, under Your files, keeps a copy.";

type Database = IDBPDatabase<{
  files: { key: string; value: StoredFile; indexes: { stamp: number } };
}>;

export function isSame(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

export class Store {
  readonly files = new Map<string, StoredFile>();
  onChange = (): void => {};
  private database: Database | undefined;
  /** The largest stamp that has been read from the database, or written to it. */
  private seen = 0;
  /** Files that could not be stored. They are tried again with each later write. */
  private readonly unstored = new Set<string>();
  private hasWarned = false;

  constructor(private readonly tell: (notice: string) => void) {}

  async open(): Promise<void> {
    try {
      this.database = await openDB("nimvox", 1, {
        upgrade(database) {
          database.createObjectStore("files", { keyPath: "path" }).createIndex("stamp", "stamp");
        },
      });
    } catch {
      this.warn();
    }
  }

  private warn(): void {
    if (!this.hasWarned) this.tell(NOT_STORED);
    this.hasWarned = true;
  }

  /** Reads what other tabs have stored since the last call. */
  async refresh(): Promise<void> {
    try {
      const later = IDBKeyRange.lowerBound(this.seen, true);
      const found = (await this.database?.getAllFromIndex("files", "stamp", later)) ?? [];
      this.takeIn(found);
      if (found.length > 0) this.onChange();
    } catch {
      this.warn();
    }
  }

  private takeIn(found: StoredFile[]): void {
    for (const file of found) {
      this.seen = Math.max(this.seen, file.stamp);
      if (!this.unstored.has(file.path)) this.files.set(file.path, file);
    }
  }

  /** A name like this one that no file has, as in "monday_old.jsonl". */
  freePath(path: string, words: string): string {
    for (let number = 1; ; number++) {
      const added = number === 1 ? `_${words}` : `_${words}_${number}`;
      const free = path.replace(/(\.[^./]*)?$/, (ending) => added + ending);
      if (!this.files.has(free)) return free;
    }
  }

  private keep({ path, bytes }: NamedBytes): void {
    this.files.set(path, { path, bytes, stamp: Math.max(this.seen + 1, Date.now()) });
    this.unstored.add(path);
  }

  async write(changed: NamedBytes[]): Promise<void> {
    if (changed.length === 0) return;
    for (const file of changed) this.keep(file);
    try {
      if (this.database) await this.flush(this.database);
    } catch {
      this.warn();
    }
    this.onChange();
  }

  private async flush(database: Database): Promise<void> {
    const transaction = database.transaction("files", "readwrite", { durability: "strict" });
    const write = async () => {
      const theirs = await transaction.store
        .index("stamp")
        .getAll(IDBKeyRange.lowerBound(this.seen, true));
      // Only long work lets another tab change a file before this one has stored its own change.
      for (const file of theirs.filter(({ path }) => this.unstored.has(path))) {
        const path = this.freePath(file.path, "other_tab");
        this.keep({ path, bytes: file.bytes });
        this.tell(
          `Another tab changed the same file meanwhile. Its version is kept as ${nameOf(path)}.`,
        );
      }
      this.takeIn(theirs);
      let stamp = Math.max(this.seen, Date.now());
      for (const file of [...this.unstored].flatMap((path) => this.files.get(path) ?? [])) {
        file.stamp = ++stamp;
        await transaction.store.put(file);
      }
      return stamp;
    };
    [this.seen] = await Promise.all([write(), transaction.done]);
    this.unstored.clear();
  }

  text(path: string): string | undefined {
    const file = this.files.get(path);
    return file && new TextDecoder().decode(file.bytes);
  }

  writeText(path: string, text: string): Promise<void> {
    return this.write([{ path, bytes: new TextEncoder().encode(text) }]);
  }

  /** In alphabetical order. */
  paths(pattern: RegExp): string[] {
    return [...this.files.keys()].filter((path) => pattern.test(path)).sort();
  }
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
