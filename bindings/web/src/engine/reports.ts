/** The library's results, as `konane --json` prints them: the fields that the page shows. */

import type { Side } from "../types.ts";

/** A winner is proved, or else null. A chance is that of the side to move. */
export interface Hint {
  best: string | null;
  winner: Side | null;
  chance: number;
  line: string[];
  moves_left: Record<Side, number>;
}

/** A computer's move, and what it says of its game so far. */
export interface Reply {
  move: string;
  notes: string[];
}

export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

export interface RatedMove {
  side: Side;
  move: string;
  best: string;
  verdict: Verdict;
  is_error: boolean;
  reason: string;
  winner_after: Side | null;
  chance_after: number;
  line: string[];
  best_line: string[];
}

export interface Ratings {
  moves: RatedMove[];
}

export interface Review extends Ratings {
  /** Black's, at the start and after each move. */
  chances: number[];
  /** Counted from 1. */
  turning_point: number | null;
}

export interface Puzzle {
  position: string;
  best: string;
}

export interface Solution {
  winner: Side;
  best: string | null;
  nodes: number;
}

export interface GameValue {
  value: string;
  outcome: Side | "first" | "second";
  temperature: string;
  mean: string;
  regions: { stones: string[]; value: string }[];
}
