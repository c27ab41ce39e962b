// What pressing a stick or a square would do, given those that are already selected.

import type { Move, Place } from "./protocol";

export type Press =
  | { kind: "play"; move: Move }
  | { kind: "select"; selection: Place[] }
  | { kind: "unselect"; selection: Place[] }
  | { kind: "nothing" };

export function isAmong(places: Place[], [row, column]: Place): boolean {
  return places.some((place) => place[0] === row && place[1] === column);
}

/** The move that is made of just these cells. */
export function moveOf(moves: Move[], selection: Place[]): Move | undefined {
  const fits = ({ picks }: Move) =>
    picks.length === selection.length && selection.every((place) => isAmong(picks, place));
  return moves.find(fits);
}

/** A move is played as soon as the selection can become no other. */
export function press(moves: Move[], selection: Place[], place: Place): Press {
  if (isAmong(selection, place)) {
    return { kind: "unselect", selection: selection.filter((other) => !isAmong([place], other)) };
  }
  const touching = moves.filter(({ picks }) => isAmong(picks, place));
  // A cell that does not go with the selection begins another.
  for (const chosen of [[...selection, place], [place]]) {
    const possible = touching.filter(({ picks }) => chosen.every((each) => isAmong(picks, each)));
    const move = moveOf(possible, chosen);
    if (move && possible.every(({ picks }) => picks.length === chosen.length))
      return { kind: "play", move };
    if (possible.length > 0) return { kind: "select", selection: chosen };
  }
  return { kind: "nothing" };
}
