/** What the rules module answers. `wasm/src/bin/rules` writes these shapes. */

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

/** What a text may leave out. A blank is no setting. */
export type Settings = Partial<Record<"size" | "rules" | "turn" | "topLeft", string>>;

export interface Opened {
  start: string;
  players: Record<Side, string>;
  steps: string[];
}

/** A text cannot be read as it is, but may be with this setting. */
export interface Missing {
  missing: "size" | "turn" | "topLeft";
  cause: string;
}

/** A line, and the position after `ply` of its steps. */
export interface View {
  record: string;
  ply: number;
  moves: Move[];
  firstTurn: Side;
  players: Record<Side, Player>;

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
  /** The step by which the side to move gives up. */
  resignation: string;
  /** The plies that those buttons lead to. */
  undo: number | null;
  redo: number | null;
}

export interface Choices {
  rules: string[];
  levels: { number: number; name: string | null; player: string }[];
  perfect: string;
  difficulties: string[];
  human: string;
  firstOpponent: string;
  maxBytes: number;
}
