/** Playing: the computer's moves, hints, undo, redo and resigning. */

import type { Mark } from "../board/marks.ts";
import { confirmed } from "../dialogs/dialog.ts";
import { announce, enable, find, h, onClick, update } from "../dom.ts";
import type { Hint, Reply } from "../engine/reports.ts";
import { Task, type Engine, type TaskState } from "../engine/task.ts";
import { isForfeit } from "../games/game.ts";
import type { State } from "../state.ts";
import type { View } from "../types.ts";
import { OTHER, percent, SIDE_NAMES } from "../words.ts";
import { lineOf, waiting } from "./parts.ts";

export type ComputerState = "waiting" | "loading" | "thinking" | "failed";

export class PlayPanel {
  private readonly opponent: Task<Reply>;
  private readonly coach: Task<Hint>;
  private readonly seed = Math.floor(Math.random() * 2 ** 31);
  /** Counts the computer's moves, so that it does not play every game alike. */
  private movesMade = 0;
  /** Missing unless the computer is to make a move. */
  private reply: TaskState<Reply, never> | undefined;
  /** What the computer said with its last move, and the number of plies after that. */
  private remark = { text: "", ply: 0 };
  private hintedPosition: string | undefined;

  constructor(
    private readonly state: State,
    private readonly engine: Engine,
  ) {
    [this.opponent, this.coach] = [new Task(engine), new Task(engine)];
    onClick("undo", () => state.undo());
    onClick("redo", () => state.redo());
    onClick("resume", () => state.update(() => (state.reply = "think")));
    onClick("resign", () => void this.resign());
    onClick("hint", () =>
      state.update(() => (this.hintedPosition = this.hintedPosition ? undefined : state.view.position)),
    );
  }

  get computer(): ComputerState {
    if (!this.reply) return "waiting";
    if (this.reply.error !== undefined) return "failed";
    return this.engine.isLoaded ? "thinking" : "loading";
  }

  show(view: View): Mark[] {
    const isPlay = this.state.mode === "play";
    const isComputersTurn = isPlay && !view.awaitsHuman && !view.winner;
    this.think(view, isComputersTurn);
    const { text, ply } = this.remark;
    update(
      find("opponent-note"),
      isPlay && ply === view.ply && text !== "" && h("p", { class: "note" }, text),
    );
    enable("undo", this.state.canUndo);
    enable("redo", this.state.canRedo);
    enable("hint", !view.winner);
    enable("resign", view.awaitsHuman && view.ply === this.state.place.end && view.ply > 0);
    find("resume").hidden = !isComputersTurn || this.reply !== undefined;
    if (this.hintedPosition !== view.position || !isPlay) this.hintedPosition = undefined;
    return this.showHint(view);
  }

  /** Plays the computer's move, if it has found one. */
  letComputerMove(): void {
    if (this.reply?.answer === undefined) return;
    this.movesMade += 1;
    const [{ move, notes }, { turn, ply }] = [this.reply.answer, this.state.view];
    this.remark = { text: notes.map((note) => `${SIDE_NAMES[turn]} ${note}.`).join(" "), ply: ply + 1 };
    this.state.play(move);
  }

  private async resign(): Promise<void> {
    const { turn, resignation } = this.state.view;
    const [question, detail] = [
      `Resign for ${SIDE_NAMES[turn]}?`,
      `${SIDE_NAMES[OTHER[turn]]} then wins the game.`,
    ];
    if (await confirmed(question, detail, "Yes, resign")) this.state.play(resignation);
  }

  private think({ ply, players, turn, position }: View, isComputersTurn: boolean): void {
    const [known, { reply }] = [this.state.place.line[ply], this.state];
    const isDue = isComputersTurn && (known === undefined || reply !== "wait");
    const isRepeated = reply === "repeat" && known !== undefined && !isForfeit(known);
    const request = {
      ask: "move",
      position,
      player: players[turn].computer,
      seed: this.seed + this.movesMade,
    };
    const thought = this.opponent.ask(isDue && !isRepeated ? request : null);
    this.reply = isDue ? (isRepeated ? { answer: { move: known, notes: [] } } : thought) : undefined;
    update(find("opponent-error"), thought.error !== undefined && waiting(this.engine, thought.error, ""));
  }

  private showHint(view: View): Mark[] {
    const [card, position] = [find("hint-card"), this.hintedPosition];
    const { answer, error } = this.coach.ask(position ? { ask: "hint", position } : null);
    const best = answer?.best;
    find("hint").setAttribute("aria-pressed", String(position !== undefined));
    if (!answer || !best) {
      announce(card, position && waiting(this.engine, error, "Looking for a hint…"));
      return [];
    }
    const { winner, chance, moves_left } = answer;
    const outlook = winner
      ? `${SIDE_NAMES[winner]} wins with best play. That is proved.`
      : `${SIDE_NAMES[view.turn]}’s winning chance is ${percent(chance)}.`;
    update(
      card,
      h("h2", {}, view.isOpening ? `Remove ${best}` : `Play ${best}`),
      h("p", {}, outlook),
      !view.isOpening && h("p", {}, `Jumps available: Black ${moves_left.x}, White ${moves_left.o}.`),
      lineOf("Line", answer.line),
    );
    return [{ move: best, tone: "best" }];
  }
}
