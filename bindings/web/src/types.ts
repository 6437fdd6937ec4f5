/** What the modules answer. `wasm/src/bin` writes these shapes. */

export type Side = "x" | "o";

export interface Move {
  name: string;
  /** The origin and every landing. A removal has one square. */
  path: string[];
  captures: string[];
}

export interface Player {
  name: string | null;
  /** As `konane play` takes it, or null for a person. */
  computer: string | null;
  level: number | null;
}

/** A game, and its position after `ply` of its moves. */
export interface View {
  record: string;
  ply: number;
  moves: Move[];
  firstTurn: Side;
  players: Record<Side, Player>;
  /** Whether the last move ends the game, wherever `ply` is. */
  isFinished: boolean;

  size: string;
  rules: string;
  columns: string[];
  rows: string[];

  position: string;
  /** Row by row from the top left. */
  squares: { name: string; stone: Side | null }[];
  turn: Side;
  isOpening: boolean;
  legal: Move[];
  moveCounts: Record<Side, number>;
  winner: Side | null;
  forfeit: string | null;

  awaitsHuman: boolean;
  canUndo: boolean;
}

export interface Choices {
  rules: string[];
  levels: { number: number; name: string | null; player: string }[];
  human: string;
  maxBytes: number;
}

export interface Outlook {
  /** Null unless it is proved. */
  winner: Side | null;
  chances: Record<Side, number>;
}

export interface Hint {
  outlook: Outlook;
  line: Move[];
}

export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

export interface RatedMove {
  move: Move;
  side: Side;
  verdict: Verdict;
  isError: boolean;
  /** With the best move, and with this one. */
  before: Outlook;
  after: Outlook;
  bestLine: Move[];
}

export interface Review {
  moves: RatedMove[];
  /** At the start and after each move. */
  outlooks: Outlook[];
  turningPoint: number | null;
  svg: string;
}

export interface Solution {
  winner: Side;
  best: Move | null;
  nodes: number;
}

export interface GameValue {
  value: string;
  outcome: Side | "first" | "second";
  temperature: string;
  mean: string;
  regions: { squares: string[]; value: string }[];
}
