// The order of jobs: lines wait their turn, unless the core has said what to do with them meanwhile.

import type { Helper } from "core";
import type { Job, NamedBytes, Output, Plan, Reply, Table, View } from "./protocol";
import { type JobEnd, Runner, type RunnerParts } from "./runner";
import { FOLDER } from "./store";
import { isHeld } from "./tabs";

export const JOURNAL = new RegExp(`^${FOLDER}/(players/[^/]+/)?running/game-\\d+\\.jsonl$`);

const CANNOT_RUN =
  "nimvox could not start in this browser. Try a newer one, or close some tabs and reload.";

const IN_CODE = "The code is not finished. Go on with it, or press Escape to drop it.";
const CODE_DROPPED = "The unfinished code is dropped.";

export interface SessionListener {
  /** `heading` is the line that the reply answers, if it is the first reply to it. */
  reply(heading: string | undefined, reply: Reply, downloads: NamedBytes[]): void;
  view(view: View): void;
  notice(text: string, heading?: string): void;
  explorer(value: string, tables: Table[]): void;
  working(isWorking: boolean): void;
}

interface Task {
  job: Job;
  heading?: string | undefined;
  /** The reply as JSON, once there is one. */
  json?: string | null;
  /** Something else is wanted, so the player need not hear that this was stopped. */
  isReplaced?: boolean;
  settle?: (json: string | null) => void;
}

export class Session {
  private runner: Runner;
  private readonly parts: RunnerParts;
  private readonly waiting: Task[] = [];
  private running: Task | undefined;
  /** There are some only while work is slow. */
  private plans: Record<string, Plan> | undefined;
  private view: View | undefined;
  /** Is the explorer's panel for some other position? */
  private isExplorerStale = false;
  private isInCode = false;

  constructor(
    parts: Omit<RunnerParts, "onOutput">,
    private readonly helper: () => Helper,
    private readonly listener: SessionListener,
    seed: bigint | undefined,
  ) {
    this.parts = { ...parts, onOutput: (output, downloads) => this.take(output, downloads) };
    this.runner = new Runner(this.parts, seed);
    this.add({ job: { kind: "greet" } }, { job: { kind: "letOpponentMove" } });
  }

  /** With `json`, it gives the reply as `--json` prints it, or null for a line that has none. */
  send(line: string, json = false, heading = line): Promise<string | null> {
    return new Promise((settle) => {
      const task: Task = { job: { kind: "line", line, json }, heading, settle };
      const plan = this.planFor(task);
      if (plan?.kind === "answer") return this.answer(task, plan.reply);
      if (plan && this.running) {
        this.running.isReplaced = true;
        this.runner.stop();
        // If the line turns out to change nothing, the opponent thinks on.
        return this.add(task, { job: { kind: "letOpponentMove" } });
      }
      if (this.plans) this.listener.notice(this.helper().queued());
      this.add(task);
    });
  }

  /** Stops the running job, and drops the waiting lines. */
  stop(): void {
    if (this.running?.job.kind === "greet") return;
    const dropped = this.waiting.splice(0).filter((task) => task.settle);
    for (const task of dropped) task.settle?.(null);
    if (this.running?.job.kind !== "explore") this.runner.stop();
    this.add({ job: { kind: "cancel", dropped: dropped.length } });
  }

  /** Starts afresh from the stored files. */
  restart(): void {
    this.add({ job: { kind: "greet" } });
  }

  private planFor({ job }: Task): Plan | undefined {
    const plans = this.plans;
    if (!plans || job.kind !== "line") return undefined;
    return this.helper()
      .keysOf(job.line)
      .map((key) => plans[key])
      .find((plan) => plan);
  }

  private answer(task: Task, reply: Reply): void {
    this.listener.reply(task.heading, reply, []);
    task.settle?.(reply.json);
  }

  private add(...tasks: Task[]): void {
    this.waiting.push(...tasks);
    if (this.running?.job.kind === "explore") {
      this.isExplorerStale = true;
      this.runner.stop();
    }
    if (!this.running) void this.runAll();
  }

  private next(): Task | undefined {
    if (this.waiting.length > 0 || !this.isExplorerStale) return this.waiting.shift();
    this.isExplorerStale = false;
    return { job: { kind: "explore" } };
  }

  private async runAll(): Promise<void> {
    for (this.running = this.next(); this.running; this.running = this.next()) {
      const task = this.running;
      if (task.job.kind === "greet" && this.view) {
        this.runner.end();
        this.runner = new Runner(this.parts, undefined);
      }
      const end = await this.runner.run(task.job);
      this.plans = undefined;
      if (end !== "done") await this.recover(task, end);
      this.followCode(task);
      this.listener.working(this.isInCode);
      task.settle?.(task.json ?? null);
    }
  }

  /** Apart from blank lines and comments, only a line of an unfinished `eval` gets no reply. */
  private followCode({ job, heading, isReplaced }: Task): void {
    if (job.kind === "cancel" && this.isInCode) this.listener.notice(CODE_DROPPED);
    if (job.kind === "cancel") this.isInCode = false;
    if (job.kind !== "line" || /^\s*(#|$)/.test(job.line)) return;
    this.isInCode = heading !== undefined && !isReplaced;
    if (this.isInCode) this.listener.notice(IN_CODE, heading);
  }

  /** Puts a new worker in place, with the same game if that can be opened, and otherwise a new one. */
  private async recover(task: Task, end: JobEnd): Promise<void> {
    const journals = this.parts.store.paths(JOURNAL);
    const trapped = end === "trapped";
    const tries = [
      { barred: journals.filter((path) => !isHeld(path)), reopen: this.view?.reopen ?? null },
      { barred: journals, reopen: null },
    ];
    for (const { barred, reopen } of tries) {
      this.runner = new Runner(this.parts, undefined, barred);
      const isRecovered = (await this.runner.run({ kind: "recover", trapped, reopen })) === "done";
      if (task.job.kind === "explore" && trapped) this.isExplorerStale = false;
      if (isRecovered) return;
    }
    this.listener.notice(CANNOT_RUN);
  }

  private take(output: Output, downloads: NamedBytes[]): void {
    const task = this.running;
    if (!task) return;
    if (output.kind === "explorer") {
      if (!this.isExplorerStale) this.listener.explorer(output.value, output.tables);
    } else if (output.kind === "plans") {
      this.plans = output.plans;
      this.listener.working(true);
      this.answerLooks();
    } else {
      const { reply, view } = output;
      const hasChanged = JSON.stringify(view.drawing) !== JSON.stringify(this.view?.drawing);
      if (hasChanged) {
        this.isExplorerStale = view.situation.includes("values");
        this.listener.explorer("", []);
      }
      this.view = view;
      this.listener.view(view);
      task.json ??= reply.json;
      if (task.job.kind === "explore" || (task.isReplaced && reply.isStop)) return;
      this.listener.reply(task.heading, reply, downloads);
      task.heading = undefined;
    }
  }

  /** Lines that came before the work proved slow wait their turn, unless they only look. */
  private answerLooks(): void {
    for (let first = this.waiting[0]; first; first = this.waiting[0]) {
      const plan = this.planFor(first);
      if (plan?.kind !== "answer" || plan.reply.lines.some((line) => line.tone === "error")) return;
      this.waiting.shift();
      this.answer(first, plan.reply);
    }
  }
}
