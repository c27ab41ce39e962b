// What passes between the page, its worker and the core. src/page/protocol.rs and src/render/page
// explain the core's fields.

export type Job =
  | { kind: "greet" }
  | { kind: "line"; line: string; json: boolean }
  | { kind: "letOpponentMove" }
  | { kind: "cancel"; dropped: number }
  | { kind: "explore" }
  | { kind: "recover"; trapped: boolean; reopen: string | null };

export type Tone = "plain" | "entry" | "opponent" | "success" | "notice" | "error" | "picture";

export interface Table {
  caption: string;
  columns: string[];
  rows: { cells: string[]; line: string | null; picture: boolean[][]; isWinning: boolean }[];
}

export interface Reply {
  lines: { text: string; tone: Tone }[];
  tables: Table[];
  speech: string;
  notes: unknown[];
  json: string | null;
  code: string | null;
  isStop: boolean;
  hasMore: boolean;
  focusesBoard: boolean;
}

/** A cell's row and column in a drawing. */
export type Place = [number, number];

export interface Cell {
  name: string;
  select: string;
  heading: string;
  word: string;
  shade: number;
  isEmpty: boolean;
}

/** In pixels. */
export interface GraphPicture {
  size: [number, number];
  /** The edges that are left, and those that have gone, each as an SVG path. */
  lines: [string, string];
  /** Of each cell. */
  places: [number, number][];
}

export interface Row {
  kind: "sticks" | "squares" | "numbers" | "graph";
  picture?: GraphPicture;
  part: number;
  label: string;
  more: string | null;
  cells: Cell[];
}

export interface Move {
  way: string;
  name: string;
  line: string;
  picks: Place[];
  marks: Place[];
}

export interface Drawing {
  title: string;
  standing: string;
  rows: Row[];
  moves: Move[];
  largePiles: { label: string; prefix: string }[];
  rest: string | null;
}

export interface Sound {
  speaks: boolean;
  playsCues: boolean;
  rate: number;
  volume: number | null;
  voice: string | null;
  echo: "characters" | "words" | "both" | "off";
}

export interface View {
  drawing: Drawing;
  situation: string[];
  opponent: string;
  reopen: string | null;
  sound: Sound;
}

export type Plan = { kind: "answer"; reply: Reply } | { kind: "stopTheWork" };

export type Output =
  | { kind: "reply"; reply: Reply; view: View }
  | { kind: "plans"; plans: Record<string, Plan> }
  | { kind: "explorer"; value: string; tables: Table[] };

export interface NamedBytes {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A later change has a larger stamp. */
export interface StoredFile extends NamedBytes {
  stamp: number;
}

export interface ListedVoice {
  name: string;
  language: string;
}

export interface Request {
  /** Only a worker's first request has this. */
  start?: { module: WebAssembly.Module; seed: bigint | undefined };
  job: Job;
  /** Those that have changed since the worker last heard. */
  files: StoredFile[];
  locks: string[];
  voices: ListedVoice[];
  /** A blob's address. To stop the job, the page revokes it and sends it again. */
  token: string;
}

/** The files are stored before the output is shown. */
export interface Report {
  files: NamedBytes[];
  downloads: NamedBytes[];
  output?: Output;
  end?: { trapped: true } | { trapped: false; locks: string[] };
}

declare global {
  /** The text of the worker's script, which the build fills in. */
  const WORKER_SOURCE: string;

  interface Window {
    nimvox: { send(line: string): Promise<string | null> };
  }
}
