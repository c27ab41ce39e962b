// Starts the page, and joins its parts.

import init, { Helper } from "core";
import { Board } from "./board";
import { CommandBox } from "./box";
import { Controls } from "./controls";
import { byId } from "./dom";
import { Editor } from "./editor";
import { Files } from "./files";
import { followLinks, linkTo } from "./links";
import { unpack } from "./packed";
import { Session, type SessionListener } from "./session";
import { bringIntoSight } from "./sight";
import { play, silenceSounds } from "./sounds";
import { FOLDER, Store } from "./store";
import { exported, tableOf } from "./tables";
import { record } from "./transcript";
import { Voice } from "./voice";

const TOO_OLD =
  "This browser cannot run nimvox. It needs one from 2023 or later, with WebAssembly turned on.";
const BAD_SEED = "The seed in the address is not a whole number, so it is not used.";

const voice = new Voice();
let made: Helper | undefined;
const helper = () => (made ??= new Helper());

function notice(text: string, heading?: string): void {
  record(heading, [{ text, tone: "notice" }]);
  voice.tell(text);
}

async function compileCore(): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(await unpack("core"));
  await init({ module_or_path: module });
  return module;
}

function seed(): bigint | undefined {
  const text = new URLSearchParams(location.search).get("seed");
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  return void notice(BAD_SEED);
}

/** The voices are loaded for any line that might ask for one, or change to a player who has one. */
const MAY_WANT_VOICE = /spe|voic|talk|loud|mute|hear|read|play|name|\bi.?a?m\b|^\s*set\b/i;

async function send(line: string, json = false, heading = line): Promise<string | null> {
  if (MAY_WANT_VOICE.test(line)) void voice.load();
  return (await started).send(line, json, heading);
}

function act(line: string, heading?: string): Promise<unknown> {
  voice.silence();
  return send(line, false, heading);
}

const controls = new Controls(act);
const board = new Board(act, (text) => voice.tell(text), controls.first);
const box = new CommandBox(act, helper, voice);
const store = new Store(notice);

const listener: SessionListener = {
  notice,
  reply(heading, reply, downloads) {
    const extras = [...reply.tables.map(tableOf), ...downloads.flatMap(exported)];
    record(heading, reply.lines, reply.code ? [...extras, linkTo(reply.code, notice)] : extras);
    const heard = reply.lines.filter(({ tone }) => tone !== "picture").map(({ text }) => text);
    bringIntoSight();
    if (reply.focusesBoard) board.visit(box.input);
    play(reply.notes, helper);
    voice.tell(heard.join("\n"), reply.speech);
    if (heading !== undefined) controls.mark("more", reply.hasMore);
  },
  view(view) {
    voice.sound = view.sound;
    if (view.sound.speaks) void voice.load();
    board.show(view.drawing);
    controls.show(view);
  },
  explorer: (value, tables) => controls.showExplorer(value, tables),
  working: (isWorking) => controls.mark("working", isWorking),
};

async function start(): Promise<Session> {
  const [module] = await Promise.all([compileCore(), store.open().then(() => store.refresh())]);
  if (/^(speech|mode)\W+on\b/m.test(store.text(`${FOLDER}/settings.toml`) ?? "")) void voice.load();
  const session = new Session(
    { module, store, voices: () => voice.listed() },
    helper,
    listener,
    seed(),
  );
  const editor = new Editor(store, send, notice);
  const files = new Files(store, session, editor, notice);
  store.onChange = () => {
    editor.showList();
    files.showSaves();
  };
  store.onChange();
  return session;
}

const started = start();
started.catch(() => notice(TOO_OLD));
followLinks(send);

async function stop(): Promise<void> {
  voice.silence();
  silenceSounds();
  (await started).stop();
}

byId("stop", HTMLButtonElement).addEventListener("click", stop);
document.addEventListener("keydown", (event) => {
  if (event.key === "Control") voice.silence();
  if (event.key !== "Escape" || event.isComposing || board.unselect()) return;
  void stop();
});
// With its own voice, the page also names what the keyboard reaches, as a screen reader would.
document.addEventListener("keyup", ({ key, target }) => {
  if (!(target instanceof HTMLElement) || !/^(Tab|Arrow|Home|End)/.test(key)) return;
  if (key !== "Tab" && target.matches("input[type=text], textarea")) return;
  const isField =
    target instanceof HTMLInputElement ||
    target instanceof HTMLSelectElement ||
    target instanceof HTMLTextAreaElement;
  const chosen = target instanceof HTMLSelectElement ? (target.selectedOptions[0]?.text ?? "") : "";
  const label = (isField ? target.labels?.[0] : target)?.textContent ?? "";
  if (target !== box.input || box.input.value === "")
    voice.echo(`${target.ariaLabel ?? label.slice(0, 80)} ${chosen}`);
});

window.nimvox = { send: (line) => send(String(line), true) };
// On a phone, that would cover the board with a keyboard.
if (!matchMedia("(pointer: coarse)").matches) box.input.focus({ preventScroll: true });
