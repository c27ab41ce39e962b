// The position as a grid of buttons. It is one Tab stop, and the arrow keys walk it.

import { byId, keepingFocus, make, setAttribute, setText } from "./dom";
import { showGraph } from "./graph";
import { showLargePiles } from "./large";
import { isAmong, moveOf, type Press, press } from "./picks";
import type { Drawing, Move, Place, Row } from "./protocol";

/** How many colours the squares of a scripted game are told apart by. Each shows a mark too. */
const SHADES = 4;

interface RowElements {
  element: HTMLElement;
  label: HTMLElement;
  cells: HTMLElement;
  buttons: HTMLButtonElement[];
}

function newRow(): RowElements {
  const label = make("div", { role: "rowheader" });
  const cells = make("div", { className: "cells", role: "none" });
  return { element: make("div", { role: "row" }, label, cells), label, cells, buttons: [] };
}

export class Board {
  private readonly grid = byId("board", HTMLElement);
  private readonly ways = byId("ways", HTMLFieldSetElement);
  private readonly caption = byId("preview", HTMLElement);
  private readonly playButton = byId("play-selection", HTMLButtonElement);
  /** Elements are kept from one position to the next, so that the focus stays where it is. */
  private readonly rows: RowElements[] = [];
  private drawing: Drawing = {
    title: "",
    standing: "",
    rows: [],
    moves: [],
    largePiles: [],
    rest: null,
  };
  private way = "";
  private cameFrom: HTMLElement | undefined;
  /** The moves that presses can make just now. */
  private moves: Move[] = [];
  private selection: Place[] = [];
  private cursor: Place = [0, Number.POSITIVE_INFINITY];

  constructor(
    private readonly send: (line: string, heading: string) => void,
    private readonly tell: (text: string) => void,
    /** Takes the focus if the board has no button left. */
    private readonly heir: HTMLElement,
  ) {
    this.grid.addEventListener("keydown", (event) => this.walk(event));
    this.grid.addEventListener("pointerleave", () => this.previewFocus());
    this.grid.addEventListener("focusout", () => this.preview(undefined));
    this.ways.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.choose(target.value);
    });
    this.playButton.addEventListener("click", () => this.play(moveOf(this.moves, this.selection)));
  }

  show(drawing: Drawing): void {
    setText(byId("title", HTMLElement), drawing.title);
    setText(byId("standing", HTMLElement), drawing.standing);
    const picture = ({ rows, moves }: Drawing) => JSON.stringify([rows, moves]);
    const isSame = picture(drawing) === picture(this.drawing);
    if (drawing.title !== this.drawing.title) this.way = "";
    this.drawing = drawing;
    setText(byId("undrawn", HTMLElement), drawing.rest ?? "");
    if (isSame) return;
    keepingFocus(
      () => this.draw(),
      () => this.buttonAt(this.cursor) ?? this.heir,
    );
    this.previewFocus();
  }

  private focus(): void {
    (this.buttonAt(this.cursor) ?? this.heir).focus();
  }

  /** For the command `board`. Escape then gives the focus back. */
  visit(from: HTMLElement): void {
    this.cameFrom = from;
    this.focus();
  }

  /** Says whether anything was selected. */
  unselect(): boolean {
    const hadSome = this.selection.length > 0;
    if (hadSome) this.select([]);
    return hadSome;
  }

  private draw(): void {
    const { rows, largePiles } = this.drawing;
    for (const extra of this.rows.splice(rows.length)) extra.element.remove();
    for (const [index, row] of rows.entries()) this.drawRow(index, row);
    showLargePiles(largePiles, (line) => this.send(line, line));
    this.drawWays();
    this.moveCursor(this.cursor);
  }

  private drawRow(index: number, { kind, part, label, more, cells, picture }: Row): void {
    const row = this.rows[index] ?? newRow();
    if (!this.rows[index]) {
      this.rows.push(row);
      this.grid.append(row.element);
    }
    const beginsPart = index > 0 && this.drawing.rows[index - 1]?.part !== part;
    row.element.className = beginsPart ? `${kind} new-part` : kind;
    setText(row.label, label);
    row.element.style.setProperty("--columns", String(cells.length));
    setAttribute(row.cells, "data-more", more ?? undefined);
    for (const extra of row.buttons.splice(cells.length)) extra.parentElement?.remove();
    for (const [column, cell] of cells.entries()) {
      const button = row.buttons[column] ?? this.addButton(row, [index, column]);
      button.className = cell.isEmpty ? "empty" : cell.word ? `shade-${cell.shade % SHADES}` : "";
      setAttribute(button, "data-word", cell.word || undefined);
      setAttribute(button, "data-mark", [...cell.word][0]);
      setAttribute(button, "data-column", index === 0 || beginsPart ? cell.heading : undefined);
      button.toggleAttribute("data-long", [...cell.word].length > 3);
    }
    showGraph(row.cells, row.buttons, picture);
  }

  private addButton(row: RowElements, place: Place): HTMLButtonElement {
    const button = make("button", { type: "button", tabIndex: -1 });
    button.addEventListener("click", () => this.click(place));
    button.addEventListener(
      "pointerenter",
      ({ pointerType }) => pointerType !== "touch" && this.preview(place),
    );
    button.addEventListener("focus", () => {
      this.moveCursor(place);
      this.previewFocus();
    });
    row.cells.append(make("div", { role: "gridcell" }, button));
    row.buttons.push(button);
    return button;
  }

  private drawWays(): void {
    const ways = [...new Set(this.drawing.moves.map(({ way }) => way))].filter((way) => way !== "");
    const inputs = () => [...this.ways.querySelectorAll("input")];
    if (
      ways.join() !==
      inputs()
        .map(({ value }) => value)
        .join()
    ) {
      const choice = (value: string) =>
        make("label", {}, make("input", { type: "radio", name: "way", value }), value);
      byId("way-choices", HTMLElement).replaceChildren(...ways.map(choice));
    }
    this.ways.hidden = ways.length < 2;
    this.choose(ways.includes(this.way) ? this.way : (ways[0] ?? ""));
    for (const input of inputs()) input.checked = input.value === this.way;
  }

  /** The chosen way's moves, and in a sum those of any part that has no move of that way. */
  private choose(way: string): void {
    const partOf = (move: Move) => this.drawing.rows[move.picks[0]?.[0] ?? 0]?.part;
    const wayOfPart = new Map<number | undefined, string>();
    for (const move of this.drawing.moves) {
      if (move.way === way || !wayOfPart.has(partOf(move))) wayOfPart.set(partOf(move), move.way);
    }
    this.way = way;
    this.moves = this.drawing.moves.filter((move) => move.way === wayOfPart.get(partOf(move)));
    // As in Dawson's chess, a stick with no move of the usual way makes the move that it has.
    const isUsual = way === this.drawing.moves[0]?.way;
    const used = new Set(this.moves.flatMap(({ picks }) => picks.map(String)));
    const isSpare = ({ picks }: Move) => isUsual && picks.length === 1 && !used.has(String(picks));
    this.moves.push(...this.drawing.moves.filter(isSpare));
    this.select([]);
  }

  private eachButton(visit: (button: HTMLButtonElement, place: Place) => void): void {
    for (const [row, { buttons }] of this.rows.entries()) {
      for (const [column, button] of buttons.entries()) visit(button, [row, column]);
    }
  }

  private nameOf(place: Place, pressed: Press): string {
    const cell = this.drawing.rows[place[0]]?.cells[place[1]];
    if (pressed.kind === "play") return pressed.move.name;
    return (pressed.kind === "nothing" ? cell?.name : cell?.select) ?? "";
  }

  private select(selection: Place[]): void {
    this.selection = selection;
    this.eachButton((button, place) => {
      const pressed = press(this.moves, selection, place);
      const isSwitch = pressed.kind === "select" || pressed.kind === "unselect";
      const joins =
        pressed.kind === "play"
          ? pressed.move.picks
          : pressed.kind === "select"
            ? pressed.selection
            : [];
      button.toggleAttribute("data-partner", joins.length > 1);
      setAttribute(button, "aria-label", this.nameOf(place, pressed));
      setAttribute(
        button,
        "aria-pressed",
        isSwitch ? String(pressed.kind === "unselect") : undefined,
      );
      setAttribute(button, "aria-disabled", pressed.kind === "nothing" ? "true" : undefined);
    });
    const whole = moveOf(this.moves, selection);
    setText(this.playButton, whole?.name ?? "");
    keepingFocus(
      () => this.playButton.toggleAttribute("hidden", !whole),
      () => this.buttonAt(this.cursor),
    );
  }

  private click(place: Place): void {
    const pressed = press(this.moves, this.selection, place);
    if (pressed.kind === "play") this.play(pressed.move);
    else if (pressed.kind === "nothing") this.tell(this.nameOf(place, pressed));
    else this.select(pressed.selection);
    this.preview(pressed.kind === "nothing" ? place : undefined);
  }

  private play(move: Move | undefined): void {
    this.select([]);
    if (move) this.send(move.line, move.name);
  }

  private preview(place: Place | undefined): void {
    const pressed = place && press(this.moves, this.selection, place);
    const marks =
      pressed?.kind === "play"
        ? pressed.move.marks
        : pressed?.kind === "select" && place
          ? [place]
          : [];
    this.eachButton((button, each) => button.toggleAttribute("data-going", isAmong(marks, each)));
    setText(this.caption, place && pressed ? this.nameOf(place, pressed) : "");
  }

  private previewFocus(): void {
    this.preview(this.buttonAt(this.cursor)?.matches(":focus-visible") ? this.cursor : undefined);
  }

  private buttonAt([row, column]: Place): HTMLButtonElement | undefined {
    return this.rows[row]?.buttons[column];
  }

  /** Makes the button at this place, or the nearest one, the board's Tab stop. */
  private moveCursor([row, column]: Place): void {
    const usable = [...this.rows.keys()].filter((index) => this.buttonAt([index, 0]));
    const nearest = usable.find((index) => index >= row) ?? usable.at(-1) ?? 0;
    const last = (this.rows[nearest]?.buttons.length ?? 1) - 1;
    this.cursor = [nearest, Math.max(Math.min(column, last), 0)];
    this.eachButton((button, place) =>
      setAttribute(button, "tabindex", isAmong([this.cursor], place) ? "0" : "-1"),
    );
  }

  private walk(event: KeyboardEvent): void {
    if (event.key === "Escape" && this.selection.length === 0) {
      this.cameFrom?.focus();
      this.cameFrom = undefined;
    }
    const [row, column] = this.cursor;
    const end = Number.POSITIVE_INFINITY;
    const above = this.rows.findLastIndex(
      ({ buttons }, index) => index < row && buttons.length > 0,
    );
    // On another pile the cursor goes to the smallest take, as in the terminal.
    const onRow = (to: number): Place => [
      to,
      to !== row && this.drawing.rows[to]?.kind === "sticks" ? end : column,
    ];
    const places: Record<string, Place> = {
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      ArrowUp: onRow(above < 0 ? row : above),
      ArrowDown: onRow(row + 1),
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? end : row, end],
    };
    const place = places[event.key];
    if (!place || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.moveCursor(place);
    this.focus();
  }
}
