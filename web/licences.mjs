// The notices of all that is built into the page, as one text.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @param {string} root @param {string} line */
function cargo(root, line) {
  return execFileSync("cargo", line.split(" "), {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
}

/** @param {string} root The repository. */
export function licences(root) {
  const linked = cargo(
    root,
    `tree --locked -p nimvox-page --target ${TARGET} -e normal,no-proc-macro --prefix none`,
  );
  /** @type {{packages: {name: string, version: string, license: string, source: string | null, manifest_path: string}[]}} */
  const { packages } = JSON.parse(
    cargo(root, `metadata --locked --format-version 1 --filter-platform ${TARGET}`),
  );
  const crates = packages.filter(
    ({ name, version, source }) => source && `\n${linked}`.includes(`\n${name} v${version}`),
  );
  const modules = Object.keys(
    JSON.parse(readFileSync(join(root, "web/package.json"), "utf8")).dependencies,
  );
  const folders = [
    { title: "nimvox", folder: root },
    ...crates.map((each) => ({
      title: `The crate ${each.name} ${each.version}, under ${each.license}. Its source is published under that name.`,
      folder: dirname(each.manifest_path),
    })),
    ...modules.map((name) => ({
      title: `The npm package ${name}`,
      folder: join(root, "web/node_modules", name),
    })),
  ];
  const notice = (/** @type {{title: string, folder: string}} */ { title, folder }) => {
    const files = readdirSync(folder, { withFileTypes: true });
    const texts = files.filter(
      (file) => file.isFile() && /^(licen[cs]e|copy|notice)/i.test(file.name),
    );
    return [
      `== ${title}`,
      ...texts.map(({ name }) => readFileSync(join(folder, name), "utf8")),
    ].join("\n\n");
  };
  return [...folders.map(notice), "== Rust's standard library is under MIT OR Apache-2.0."].join(
    "\n\n",
  );
}
