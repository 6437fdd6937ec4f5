/** The two players, whose turn it is, and what was last played. */

import { pebble } from "../board/surface.ts";
import { find, h, set, update } from "../dom.ts";
import type { State } from "../state.ts";
import type { Side, View } from "../types.ts";
import { count, namePlayer, OTHER, placeOf, SIDE_NAMES, SIDES, tellEnding, tellMove } from "../words.ts";
import type { ComputerState } from "./play.ts";

/** How many moves a screen reader's log keeps: one's own, and the answer. */
const LOGGED = 2;

export function showStatus(state: State, view: View, computer: ComputerState): void {
  update(find("players"), ...SIDES.map((side) => player(state, view, side)));
  const [headline, detail] = describe(state, view, computer);
  update(find("status"), h("strong", {}, headline), " ", h("span", {}, detail));
  set(find("status"), { "data-over": view.winner !== null && !state.isSettingUp });
  update(
    find("notice"),
    state.notice && h("p", { class: state.notice.isError ? "error" : "note" }, state.notice.text),
  );
  logMove(view);
}

function player(state: State, view: View, side: Side): HTMLElement {
  const name = state.mode === "play" ? namePlayer(view, side) : SIDE_NAMES[side];
  const moves = view.isOpening ? "opening" : count(view.moveCounts[side], "move");
  return h(
    "div",
    { class: "player", "data-active": (view.winner ?? view.turn) === side },
    pebble(side),
    h("bdi", { class: "name", title: name }, name),
    h("span", { class: "detail" }, name === SIDE_NAMES[side] ? moves : `${SIDE_NAMES[side]} · ${moves}`),
  );
}

function describe(state: State, view: View, computer: ComputerState): [string, string] {
  const mover = SIDE_NAMES[view.turn];
  if (state.isSettingUp) return ["Setting up.", "Choose a square to put a stone there or take it away."];
  if (view.winner) return [`${SIDE_NAMES[view.winner]} wins.`, tellEnding(view, view.winner)];
  if (view.awaitsHuman) {
    const isAlone = state.mode === "play" && view.players[OTHER[view.turn]].computer !== null;
    const task = view.isOpening ? "Remove one of the marked stones." : "Choose a stone, then where it lands.";
    return [isAlone ? "Your move." : `${mover} to move.`, task];
  }
  if (view.ply < view.moves.length) return [`${mover} to move.`, "An earlier position."];
  if (computer === "failed") return [`${mover} to move.`, ""];
  return [`${mover} is thinking…`, computer === "loading" ? "The engine is still loading." : ""];
}

function logMove(view: View): void {
  const [log, last] = [find("log"), view.moves[view.ply - 1]];
  const text = last ? tellMove(placeOf(view, view.ply - 1).side, last) : "No move has been made.";
  if (log.lastChild?.textContent === text) return;
  log.append(h("p", {}, text));
  if (log.childElementCount > LOGGED) log.firstElementChild?.remove();
}
