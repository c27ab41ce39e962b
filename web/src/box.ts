// The command box, with its history and completion.

import type { Helper } from "core";
import { byId, onSubmit } from "./dom";
import type { Voice } from "./voice";

const HISTORY = "nimvox history";
const MOST_LINES = 500;

function storedHistory(): string[] {
  try {
    return localStorage.getItem(HISTORY)?.split("\n") ?? [];
  } catch {
    return [];
  }
}

export class CommandBox {
  readonly input = byId("command", HTMLInputElement);
  private history = storedHistory();
  /** How many lines back the box is showing, and the line that was being typed. */
  private back = 0;
  private draft = "";
  /** Has Tab been used on the text as it stands? Then the next Tab leaves the box. */
  private hasCompleted = true;

  constructor(
    private readonly send: (line: string) => void,
    private readonly helper: () => Helper,
    private readonly voice: Voice,
  ) {
    // The core then says that speech is on after all.
    voice.onLateVoices = () => send("speech");
    onSubmit(byId("command-form", HTMLFormElement), () => this.submit());
    this.input.addEventListener("keydown", (event) => this.press(event));
    this.input.addEventListener("beforeinput", (event) => this.echo(event));
    this.input.addEventListener("input", () => {
      this.hasCompleted = false;
    });
    this.input.addEventListener("paste", (event) => this.paste(event));
  }

  private submit(): void {
    const line = this.input.value;
    this.input.value = "";
    this.back = 0;
    this.voice.silence();
    if (line.trim() !== "") this.remember(line);
    this.send(line);
  }

  private remember(line: string): void {
    const adding = (lines: string[]) =>
      lines.at(-1) === line ? lines : [...lines, line].slice(-MOST_LINES);
    this.history = adding(this.history);
    try {
      localStorage.setItem(HISTORY, adding(storedHistory()).join("\n"));
    } catch {
      // The store has already said that nothing is being kept.
    }
  }

  /** The field would join pasted lines into one. Each whole line is sent, as at a terminal. */
  private paste(event: ClipboardEvent): void {
    const lines = (event.clipboardData?.getData("text/plain") ?? "").trimEnd().split(/\r?\n/);
    if (lines.length < 2) return;
    event.preventDefault();
    for (const line of lines) {
      this.input.setRangeText(
        line,
        this.input.selectionStart ?? 0,
        this.input.selectionEnd ?? 0,
        "end",
      );
      this.submit();
    }
  }

  private press(event: KeyboardEvent): void {
    if (event.isComposing || event.shiftKey || event.ctrlKey || event.altKey || event.metaKey)
      return;
    if (event.key === "ArrowUp" || event.key === "ArrowDown")
      this.recall(event.key === "ArrowUp" ? 1 : -1);
    else if (event.key !== "Tab" || !this.complete()) return;
    event.preventDefault();
  }

  private recall(steps: number): void {
    if (this.back === 0) this.draft = this.input.value;
    this.back = Math.min(Math.max(this.back + steps, 0), this.history.length);
    this.input.value = this.back === 0 ? this.draft : (this.history.at(-this.back) ?? "");
    this.hasCompleted = true;
    if (this.voice.isOn) this.voice.echo(this.helper().echo(this.input.value, false));
  }

  /** Says whether there was anything to offer. */
  private complete(): boolean {
    const line = this.input.value;
    if (this.hasCompleted || line.trim() === "") return false;
    this.hasCompleted = true;
    const before = line.replace(/\S*$/, "");
    const words = this.helper().completions(before, line.slice(before.length));
    const [first] = words;
    if (first === undefined || (words.length === 1 && before + first === line)) return false;
    if (words.length === 1) this.input.value = `${before}${first} `;
    this.voice.tell(this.helper().choices(words));
    return true;
  }

  private echo({ inputType, data }: InputEvent): void {
    const mode = this.voice.sound?.echo;
    if (!this.voice.isOn || mode === "off") return;
    const before = this.input.value.slice(0, this.input.selectionStart ?? 0);
    const say = (text: string | undefined, isDeleted = false) =>
      text && this.voice.echo(this.helper().echo(text, isDeleted));
    if (inputType === "deleteContentBackward") say([...before].at(-1), true);
    else if (data === " " && mode !== "characters") say(before.split(" ").at(-1));
    else if (data && (mode !== "words" || data.length > 1)) say(data);
  }
}
