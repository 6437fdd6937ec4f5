/** What several panels show. */

import { h } from "../dom.ts";
import type { Engine } from "../engine/task.ts";
import type { Move } from "../types.ts";
import { capitalise } from "../words.ts";

/** The end of a long line is a guess, and nobody reads it. */
const PLIES_SHOWN = 8;

export function lineOf(title: string, moves: Move[]): HTMLElement {
  const names = moves.slice(0, PLIES_SHOWN).flatMap(({ name }) => [" ", h("span", {}, name)]);
  return h("p", { class: "line" }, `${title}:`, ...names);
}

/** Stands in for an answer that the engine has not given yet. */
export function waiting(engine: Engine, error: string | undefined, doing: string): HTMLElement {
  if (error !== undefined) return h("p", { class: "error" }, `${capitalise(error)}.`);
  return h("p", { class: "busy" }, engine.isLoaded ? doing : "Loading the engine…");
}
