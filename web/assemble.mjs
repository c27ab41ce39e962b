// Puts the page's markup, styles, scripts and the compiled core into one file.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";
import { licences } from "./licences.mjs";

const MOST_BYTES = 4_000_000;

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {string} entry @param {Record<string, string>} define @param {"iife" | "esm"} format */
function bundle(entry, define = {}, format = "iife") {
  const target = ["chrome100", "firefox114", "safari16.4"];
  const entryPoints = [beside(entry)];
  const built = buildSync({
    entryPoints,
    format,
    tsconfig: beside("tsconfig.json"),
    bundle: true,
    minify: true,
    write: false,
    target,
    // The decompressor is handed its module, and so never looks beside its own address.
    define: { "import.meta.url": "undefined", ...define },
  });
  return built.outputFiles.map((file) => file.text).join("");
}

/** @param {string} text */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** @param {string} id @param {Buffer} data */
const embedded = (id, data) =>
  `<script type="text/plain" id="${id}">${data.toString("base64")}</script>`;

/**
 * Data that `unpack` in src/packed.ts reads. The browsers' own gzip would leave the page too large.
 * @param {string} id @param {Buffer | string} data
 */
function packed(id, data) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return embedded(id, brotliCompressSync(data, { params }));
}

const decompressor = readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")));
const wasm = readFileSync(beside("../target/web/core/core_bg.wasm"));

// The lists are filled here, since Orca leaves the focus to read a list whose options change.
const core = await import(
  `data:text/javascript;base64,${Buffer.from(bundle("../target/web/core/core.js", {}, "esm")).toString("base64")}`
);
core.initSync({ module: wasm });
const menu = JSON.parse(new core.Helper().menu());

/** @param {{label: string, word: string}[]} entries The core's own names. @param {string} chosen */
function options(entries, chosen) {
  return entries
    .map(
      ({ label, word }) =>
        `<option value="${word}"${word === chosen ? " selected" : ""}>${label}</option>`,
    )
    .join("");
}

const script = bundle("src/main.ts", { WORKER_SOURCE: JSON.stringify(bundle("src/worker.ts")) });
const style = bundle("src/style/page.css");
// The browser itself then refuses any request that could leave the device.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "connect-src blob:",
  "img-src blob: data:",
  "form-action 'none'",
  "base-uri 'none'",
];

/** @type {Record<string, string>} */
const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
  style: `<style>${style}</style>`,
  core: embedded("decompressor", decompressor) + packed("core", wasm),
  games: options(menu.games, "nim"),
  opponents: options(menu.opponents, "medium"),
  licences: packed("licence-texts", licences(beside(".."))),
  script: `<script>${script}</script>`,
};
const template = readFileSync(beside("src/page.html"), "utf8");
const page = template.replace(/<!-- insert (\w+) -->/g, (_, name) => parts[name] ?? "");
writeFileSync(beside("../target/web/nimvox.html"), page);

const bytes = Buffer.byteLength(page);
console.log(`Wrote target/web/nimvox.html, of ${bytes} bytes.`);
if (bytes >= MOST_BYTES) {
  console.error(`It must be under ${MOST_BYTES}.`);
  process.exitCode = 1;
}
