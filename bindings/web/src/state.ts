/** All that the user has done: a game, an analysis board, and which of them is shown. */

import { Refusal, type Request } from "./program.ts";
import type { Rules } from "./rules.ts";
import { loadSession, remember, saveSession, takeLink, type Mode, type Place } from "./storage.ts";
import type { View } from "./types.ts";

export class State {
  mode: Mode = "play";
  isReviewing = false;
  isEditing = false;
  /** A message that lasts until the next change. */
  notice: { text: string; isError: boolean } | undefined;
  private game: View;
  /** Until the user changes it, the analysis board follows the game. */
  private analysis: View | undefined;

  constructor(
    readonly rules: Rules,
    readonly onChange: () => void,
  ) {
    const { human, levels } = rules.choices;
    const easy = levels.find(({ name }) => name === "easy")?.player;
    this.game = rules.view({ ask: "new", size: "8", rules: "standard", x: human, o: easy });
    this.attempt("The last game could not be restored", () => this.restore());
    this.followLink();
    this.save();
  }

  get view(): View {
    if (this.mode === "play") return this.game;
    return this.analysis ?? this.show(this.game, "analysis");
  }

  get isSettingUp(): boolean {
    return this.mode === "analysis" && this.isEditing;
  }

  /** Makes `change`, keeps it for a reload, and shows it. If the library refuses it, shows why. */
  update(change: () => void): void {
    this.notice = undefined;
    this.attempt("", change);
    this.save();
    this.onChange();
  }

  tell(text: string, isError = false): void {
    this.update(() => (this.notice = { text, isError }));
  }

  /** Has the rules do something to the game that is shown. */
  act(request: Request): void {
    this.update(() => {
      const { record, ply, isFinished } = this.view;
      const view = this.rules.view({ record, ply, analysis: this.mode === "analysis", ...request });
      // A finished game stays among the recent ones when another ending is tried.
      if (this.mode === "play" && view.record !== record)
        remember(view.record, isFinished ? undefined : record);
      this.put(view);
    });
  }

  goTo(ply: number): void {
    this.act({ ask: "show", ply: Math.max(ply, 0) });
  }

  /** Replaces the game that is shown. Throws a `Refusal`, with nothing changed, for the caller to show. */
  open(request: Request, file?: Uint8Array): void {
    const view = this.rules.view({ analysis: this.mode === "analysis", ...request }, file);
    this.update(() => this.replace(view));
  }

  analyseGame(): void {
    this.update(() => {
      this.replace(this.show(this.game, "analysis"));
      [this.analysis, this.isEditing] = [undefined, false];
    });
  }

  /** Opens the game in the address, if there is one. */
  followLink(): void {
    const link = takeLink();
    if (!link) return;
    this.attempt("The link could not be opened", () => {
      const whole = this.rules.view({ ask: "read" }, new TextEncoder().encode(link.record));
      const view = this.show({ record: whole.record, ply: Math.min(link.ply, whole.ply) }, link.mode);
      [this.mode, this.isEditing] = [link.mode, false];
      this.replace(view);
    });
  }

  private show({ record, ply }: Place, mode: Mode): View {
    return this.rules.view({ ask: "show", record, ply, analysis: mode === "analysis" });
  }

  /** As `put`, and what goes stays among the recent games. */
  private replace(view: View): void {
    if (this.mode === "analysis" && this.analysis) remember(this.analysis.record);
    if (this.mode === "play" && view.moves.length > 0) remember(view.record);
    this.put(view);
  }

  private put(view: View): void {
    if (this.mode === "analysis") {
      this.analysis = view;
    } else {
      this.isReviewing &&= view.record === this.game.record;
      this.game = view;
    }
  }

  private attempt(context: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.notice = { text: context ? `${context}: ${error.message}` : error.message, isError: true };
    }
  }

  private restore(): void {
    const { play, analysis, mode, isReviewing, isEditing } = loadSession();
    if (play) this.game = this.show(play, "play");
    if (analysis) this.analysis = this.show(analysis, "analysis");
    this.mode = mode === "analysis" ? mode : "play";
    [this.isReviewing, this.isEditing] = [isReviewing === true, isEditing === true];
  }

  private save(): void {
    const place = ({ record, ply }: Place) => ({ record, ply });
    const { game, analysis, mode, isReviewing, isEditing } = this;
    if (
      !saveSession({ play: place(game), analysis: analysis && place(analysis), mode, isReviewing, isEditing })
    ) {
      this.notice ??= {
        text: "This browser stores nothing for the page, so a reload would lose the game.",
        isError: false,
      };
    }
  }
}
