/** Puts the page together. Every change, by the user or by the engine, ends in one call of `show`. */

import { Board } from "./board/board.ts";
import { fill, find, h, onClick } from "./dom.ts";
import { Engine } from "./engine/task.ts";
import { AnalysisPanel } from "./panels/analysis.ts";
import { wireDialogs } from "./panels/dialogs.ts";
import { wireHelp } from "./panels/help.ts";
import { MoveList } from "./panels/moves.ts";
import { PlayPanel } from "./panels/play.ts";
import { ResultPanel } from "./panels/result.ts";
import { ReviewPanel } from "./panels/review.ts";
import { SetupPanel } from "./panels/setup.ts";
import { showStatus } from "./panels/status.ts";
import { Rules } from "./rules.ts";
import { State } from "./state.ts";

const MODES = ["play", "analysis"] as const;
/** The buttons that a letter presses while the board has the focus. */
const SHORTCUTS: Record<string, string> = { u: "undo", r: "redo", h: "hint" };

function start(rules: Rules): void {
  const state = new State(rules, show);
  const engine = new Engine(show);
  const play = new PlayPanel(state, engine);
  const review = new ReviewPanel(state, engine);
  const analysis = new AnalysisPanel(state, engine);
  const setup = new SetupPanel(state);
  const moves = new MoveList(state);
  const result = new ResultPanel(state);
  const board = new Board({ play: ({ name }) => state.act({ ask: "play", move: name }), touch, rest: show });

  function show(): void {
    const view = state.view;
    document.body.dataset.mode = state.mode;
    for (const mode of MODES) find(`mode-${mode}`).setAttribute("aria-pressed", String(mode === state.mode));
    const marks = [...play.show(view), ...review.show(view), ...analysis.show(view)];
    board.show(view, view.awaitsHuman && !state.isSettingUp, marks);
    setup.show(view);
    moves.show(view, review.review);
    result.show(view, state.mode === "play" && !state.isReviewing && !board.isMoving);
    showStatus(state, view, play.computer);
    // Last, as its move is a change in turn.
    if (!board.isMoving) play.letComputerMove();
  }

  function touch(square: string, from: string | undefined): void {
    const { awaitsHuman, isOpening, squares, turn } = state.view;
    const stone = squares.find(({ name }) => name === square)?.stone;
    if (state.isSettingUp) setup.place(square);
    else if (!awaitsHuman) return;
    // The library refuses these moves, and says why.
    else if (isOpening) state.act({ ask: "play", move: square });
    else if (from && !stone) state.act({ ask: "play", move: `${from}-${square}` });
    else if (stone === turn) state.tell(`The stone on ${square} has no jump.`);
  }

  for (const mode of MODES) onClick(`mode-${mode}`, () => state.update(() => (state.mode = mode)));
  wireDialogs(state);
  wireHelp(rules);
  find("grid").addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
    const id = SHORTCUTS[key.toLowerCase()];
    if (id && !altKey && !ctrlKey && !metaKey) find(id).click();
  });
  addEventListener("hashchange", () => state.update(() => state.followLink()));
  show();
  find("page").hidden = false;
  find("loading").remove();
  // A failure shows when the engine is first needed.
  engine.load().catch(() => undefined);
}

Rules.load()
  .then(start)
  .catch((error: unknown) => {
    fill(find("loading"), h("p", { class: "error" }, `The game could not be loaded: ${String(error)}`));
  });
