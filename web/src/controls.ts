// The buttons and lists that stand for commands.

import { byId, keepingFocus, onSubmit, setAttribute, setText } from "./dom";
import type { Table, View } from "./protocol";
import { tableOf } from "./tables";

export class Controls {
  /** It is always shown, so it takes the focus from a button that goes. */
  readonly first = byId("hint", HTMLButtonElement);
  private readonly game = byId("game-choice", HTMLSelectElement);
  private readonly opponent = byId("opponent-choice", HTMLSelectElement);
  private readonly speech = byId("speech", HTMLButtonElement);
  private readonly sounds = byId("sounds", HTMLButtonElement);
  private view: View | undefined;
  private readonly passing = new Set<string>();

  constructor(send: (line: string, heading?: string) => Promise<unknown>) {
    document.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest<HTMLElement>("[data-line]") : null;
      if (button?.dataset.line) send(button.dataset.line, button.dataset.heading);
    });
    onSubmit(byId("new-game", HTMLFormElement), async () => {
      const [game, opponent] = [this.game.value, this.opponent.value];
      // A new game after a challenge goes back to the usual opponent, so that is chosen last.
      await send(`new ${game}`);
      if (opponent !== this.view?.opponent) await send(`opponent ${opponent}`);
    });
    byId("explore-game", HTMLButtonElement).addEventListener("click", () =>
      send(`explore ${this.game.value}`),
    );
    const course = byId("tour-choice", HTMLSelectElement);
    onSubmit(byId("start-tour", HTMLFormElement), () => send(`tour ${course.value}`));
    const name = byId("save-name", HTMLInputElement);
    onSubmit(byId("save", HTMLFormElement), () => send(`save "${name.value.replaceAll('"', "")}"`));
  }

  private showOpponent(name: string | undefined): void {
    if ([...this.opponent.options].some(({ value }) => value === name))
      this.opponent.value = name ?? "";
  }

  show(view: View): void {
    if (![this.view?.opponent, this.opponent.value].includes(view.opponent))
      this.showOpponent(view.opponent);
    this.view = view;
    for (const [button, isOn] of [
      [this.speech, view.sound.speaks],
      [this.sounds, view.sound.playsCues],
    ] as const) {
      setAttribute(button, "aria-pressed", String(isOn));
      button.dataset.line = `${button.id} ${isOn ? "off" : "on"}`;
    }
    this.showWhatFits();
  }

  /** For a situation that is the page's own, such as "working". */
  mark(situation: string, holds: boolean): void {
    if (holds) this.passing.add(situation);
    else this.passing.delete(situation);
    this.showWhatFits();
  }

  private showWhatFits(): void {
    const now = [...(this.view?.situation ?? []), ...this.passing];
    const change = () => {
      for (const element of document.querySelectorAll<HTMLElement>("[data-when]")) {
        element.hidden = !element.dataset.when?.split(" ").some((word) => now.includes(word));
      }
    };
    keepingFocus(change, () => this.first);
  }

  showExplorer(value: string, tables: Table[]): void {
    const lists = byId("lists", HTMLElement);
    setText(byId("value", HTMLElement), value);
    keepingFocus(
      () => lists.replaceChildren(...tables.map(tableOf)),
      () => byId("explorer-heading", HTMLElement),
    );
  }
}
