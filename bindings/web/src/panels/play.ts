/** Playing: the computer's moves, hints, undo and redo. */

import type { Mark } from "../board/marks.ts";
import { enable, find, h, onClick, update } from "../dom.ts";
import { Task, type Engine, type TaskState } from "../engine/task.ts";
import type { State } from "../state.ts";
import type { Hint, View } from "../types.ts";
import { tellOutlook } from "../words.ts";
import { lineOf, waiting } from "./parts.ts";

export type ComputerState = "loading" | "ready" | "failed";

export class PlayPanel {
  private readonly opponent: Task<string>;
  private readonly coach: Task<Hint>;
  private readonly seed = Math.floor(Math.random() * 2 ** 31);
  /** Counts the computer's moves, so that it does not play every game alike. */
  private movesMade = 0;
  private reply: TaskState<string, never> = {};
  private hintedPosition: string | undefined;

  constructor(
    private readonly state: State,
    private readonly engine: Engine,
  ) {
    [this.opponent, this.coach] = [new Task(engine), new Task(engine)];
    for (const ask of ["undo", "redo", "resign", "resume"]) onClick(ask, () => state.act({ ask }));
    onClick("hint", () =>
      state.update(() => (this.hintedPosition = this.hintedPosition ? undefined : state.view.position)),
    );
    onClick("retry", () => state.update(() => this.opponent.reset()));
  }

  get computer(): ComputerState {
    if (this.reply.error !== undefined) return "failed";
    return this.engine.isLoaded ? "ready" : "loading";
  }

  show(view: View): Mark[] {
    const [isPlay, isAtEnd] = [this.state.mode === "play", view.ply === view.moves.length];
    enable("undo", view.canUndo);
    enable("redo", !isAtEnd);
    enable("hint", !view.winner);
    enable("resign", view.awaitsHuman && isAtEnd && view.ply > 0);
    find("resume").hidden = isAtEnd || view.awaitsHuman || !isPlay;
    if (this.hintedPosition !== view.position || !isPlay) this.hintedPosition = undefined;
    this.think(view);
    return this.showHint(view);
  }

  /** Plays the computer's move, if it has found one. */
  letComputerMove(): void {
    if (this.reply.answer === undefined) return;
    this.movesMade += 1;
    this.state.act({ ask: "play", move: this.reply.answer });
  }

  /** Has the computer think if it is to move. */
  private think(view: View): void {
    const isDue = !view.awaitsHuman && !view.winner && view.ply === view.moves.length;
    const [player, seed] = [view.players[view.turn].computer, this.seed + this.movesMade];
    this.reply = this.opponent.ask(isDue ? { ask: "move", position: view.position, player, seed } : null);
    const { error } = this.reply;
    find("retry").hidden = error === undefined;
    update(find("opponent-error"), error !== undefined && waiting(this.engine, error, ""));
  }

  private showHint(view: View): Mark[] {
    const [card, position] = [find("hint-card"), this.hintedPosition];
    const { answer, error } = this.coach.ask(position ? { ask: "hint", position } : null);
    const best = answer?.line[0];
    find("hint").setAttribute("aria-pressed", String(position !== undefined));
    if (!answer || !best) {
      update(card, position && waiting(this.engine, error, "Looking for a hint…"));
      return [];
    }
    const { x, o } = view.moveCounts;
    update(
      card,
      h("h2", {}, view.isOpening ? `Remove ${best.name}` : `Play ${best.name}`),
      h("p", {}, tellOutlook(answer.outlook, view.turn)),
      !view.isOpening && h("p", {}, `Moves left: Black ${x}, White ${o}.`),
      lineOf("Line", answer.line),
    );
    return [{ move: best, tone: "best" }];
  }
}
