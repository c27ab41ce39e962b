// Where the page, the program and the browser are.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PAGE_FILE = join(ROOT, "target/web/nimvox.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;
export const PROGRAM = process.env.NIMVOX_PROGRAM ?? join(ROOT, "target/debug/nimvox");

export function onPath(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the path.`);
  return found;
}

export const CHROMIUM = { executablePath: onPath("chromium", "chromium-browser", "google-chrome") };
