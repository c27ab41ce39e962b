// One worker, and the files that go to it and come from it with each job.

import type { Job, ListedVoice, NamedBytes, Output, Report, Request } from "./protocol";
import type { Store } from "./store";
import { holdOnly, inTurn, lockedByOthers } from "./tabs";

/** How long a job may take to stop, before its worker is ended. In milliseconds. */
const PATIENCE = 1500;

/** After any end but "done", the worker is gone. */
export type JobEnd = "done" | "trapped" | "killed";

export interface RunnerParts {
  module: WebAssembly.Module;
  store: Store;
  voices(): Promise<ListedVoice[]>;
  onOutput(output: Output, downloads: NamedBytes[]): void;
}

export class Runner {
  private readonly worker: Worker;
  private start: Request["start"];
  /** The contents of each file, as the worker has them. */
  private readonly known = new Map<string, Uint8Array>();
  private running: { token: string; kill(): void } | undefined;

  /** `barred` are journals that it must not resume. */
  constructor(
    private readonly parts: RunnerParts,
    seed: bigint | undefined,
    private readonly barred: string[] = [],
  ) {
    this.start = { module: parts.module, seed };
    this.worker = new Worker(
      URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })),
    );
  }

  run(job: Job): Promise<JobEnd> {
    const running = {
      token: URL.createObjectURL(new Blob(["go on"], { type: "text/plain" })),
      kill: () => {},
    };
    this.running = running;
    return inTurn(async () => {
      const { store, voices } = this.parts;
      const [locks, listed] = await Promise.all([lockedByOthers(), voices(), store.refresh()]);
      const files = [...store.files.values()].filter(
        ({ path, bytes }) => this.known.get(path) !== bytes,
      );
      for (const { path, bytes } of files) this.known.set(path, bytes);
      const { token } = running;
      const request = { job, files, locks: [...locks, ...this.barred], voices: listed, token };
      const end = await this.ask({ ...request, start: this.start }, running);
      this.start = undefined;
      this.running = undefined;
      URL.revokeObjectURL(token);
      if (end !== "done") this.end();
      return end;
    });
  }

  private ask(request: Request, running: { kill(): void }): Promise<JobEnd> {
    return new Promise((resolve) => {
      let handled = Promise.resolve();
      const inOrder = (work: () => void | Promise<void>) => {
        handled = handled.then(work).catch(reportError);
      };
      const giveUp = (end: JobEnd) => {
        this.end();
        inOrder(() => resolve(end));
      };
      running.kill = () => giveUp("killed");
      this.worker.onerror = () => giveUp("trapped");
      this.worker.onmessage = ({ data }: MessageEvent<Report>) => {
        inOrder(() => this.handle(data));
        if (data.end) inOrder(() => resolve(data.end?.trapped ? "trapped" : "done"));
      };
      this.worker.postMessage(request);
    });
  }

  private async handle({ files, downloads, output, end }: Report): Promise<void> {
    for (const { path, bytes } of files) this.known.set(path, bytes);
    await this.parts.store.write(files);
    if (output) this.parts.onOutput(output, downloads);
    if (end && !end.trapped) await holdOnly(end.locks);
  }

  /** Asks the job to stop, and ends the worker if it does not. */
  stop(): void {
    const running = this.running;
    if (!running || this.start) return;
    URL.revokeObjectURL(running.token);
    this.worker.postMessage(running.token);
    setTimeout(() => this.running === running && running.kill(), PATIENCE);
  }

  end(): void {
    this.worker.terminate();
  }
}
