// Runs the core, one job at a time.

import init, * as core from "core";
import type { NamedBytes, Output, Report, Request } from "./protocol";
import { runStoppably, stopJob } from "./stopping";

let exports: core.InitOutput | undefined;
const files: NamedBytes[] = [];
const downloads: NamedBytes[] = [];

function report(news: Pick<Report, "output" | "end">): void {
  const message: Report = { files: files.splice(0), downloads: downloads.splice(0), ...news };
  postMessage(message);
}

const host: core.Host = {
  store: (path, bytes) => files.push({ path, bytes: bytes.slice() }),
  download: (path, bytes) => downloads.push({ path, bytes: bytes.slice() }),
  show: (output) => report({ output: JSON.parse(output) as Output }),
};

async function run({ start, job, files, locks, voices, token }: Request): Promise<string[]> {
  const surroundings = JSON.stringify({ locks, voices });
  if (start) exports = await init({ module_or_path: start.module });
  for (const file of files) core.putFile(file.path, file.bytes, file.stamp);
  if (start) core.start(host, start.seed, surroundings);
  core.prepare(JSON.stringify(job), surroundings);
  if (!exports || !(await runStoppably(exports.run, token)))
    throw new Error("The job was not run.");
  return core.locks();
}

// A message is a request, or the token of a job to stop.
addEventListener("message", ({ data }: MessageEvent<Request | string>) => {
  if (typeof data === "string") return stopJob(data);
  run(data).then(
    (locks) => report({ end: { trapped: false, locks } }),
    () => report({ end: { trapped: true } }),
  );
});
