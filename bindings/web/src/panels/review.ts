/** The review of the game. */

import type { Mark } from "../board/marks.ts";
import { enable, find, h, onClick, onKeyedClick, saveAs, update, type Child } from "../dom.ts";
import { Task, type Engine } from "../engine/task.ts";
import type { State } from "../state.ts";
import type { RatedMove, Review, Verdict, View } from "../types.ts";
import { placeOf, shortOutlook, SIDE_NAMES, SIDES } from "../words.ts";
import { drawGraph } from "./graph.ts";
import { lineOf, waiting } from "./parts.ts";

const PHRASES: Record<Verdict, string> = {
  best: "the best move",
  good: "a good move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};
const COLUMNS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

export class ReviewPanel {
  /** The review of the game that is shown, once it is done. */
  review: Review | undefined;
  private readonly task: Task<Review, number>;

  constructor(
    private readonly state: State,
    private readonly engine: Engine,
  ) {
    this.task = new Task(engine);
    onClick("review", () => state.update(() => (state.isReviewing = !state.isReviewing)));
    onKeyedClick(find("review-card"), (key) => {
      if (key !== "save") state.goTo(key === "turning" ? (this.review?.turningPoint ?? 0) + 1 : Number(key));
      else if (this.review) saveAs("konane-review.svg", "image/svg+xml", this.review.svg);
    });
  }

  show(view: View): Mark[] {
    const isOpen = this.state.isReviewing && this.state.mode === "play";
    enable("review", view.moves.length > 0);
    find("review").setAttribute("aria-pressed", String(isOpen));
    find("review-card").hidden = !isOpen;
    // A look at the analysis board leaves the review as it is.
    if (this.state.mode !== "play") {
      this.review = undefined;
      return [];
    }
    const { answer, progress, error } = this.task.ask(isOpen ? { ask: "review", record: view.record } : null);
    this.review = answer;
    if (!answer) {
      update(
        find("review-graph"),
        error === undefined && h("progress", { value: progress ?? 0, "aria-label": "Review" }),
      );
      update(find("review-move"), isOpen && waiting(this.engine, error, "Reviewing the game…"));
      update(find("review-summary"));
      return [];
    }
    const rated = answer.moves[view.ply - 1];
    update(find("review-graph"), drawGraph(answer, view.ply));
    update(
      find("review-move"),
      ...(rated ? explain(view, rated) : [h("p", {}, "Step through the moves, or choose one.")]),
    );
    update(find("review-summary"), tally(answer), links(view, answer));
    const better = rated?.isError && rated.bestLine[0];
    return better ? [{ move: better, tone: "best" }] : [];
  }
}

function nameMove(view: View, index: number): string {
  const { side, number } = placeOf(view, index);
  return `${number}. ${SIDE_NAMES[side]} ${view.moves[index]?.name ?? ""}`;
}

function explain(view: View, { side, verdict, before, after, bestLine }: RatedMove): Child[] {
  const [from, to] = [shortOutlook(before, side), shortOutlook(after, side)];
  const change = from === to ? `still ${to}` : `from ${from} to ${to}`;
  return [
    h(
      "h2",
      {},
      `${nameMove(view, view.ply - 1)} is `,
      h("span", { "data-verdict": verdict }, PHRASES[verdict]),
    ),
    h("p", {}, `${SIDE_NAMES[side]}’s outlook: ${change}.`),
    lineOf(verdict === "best" ? "Line" : "Better", bestLine),
  ];
}

function tally({ moves }: Review): HTMLElement {
  const heads = Object.entries(COLUMNS).map(([verdict, title]) =>
    h("th", { scope: "col", "data-verdict": verdict }, title),
  );
  const rows = SIDES.map((side) => {
    const total = (verdict: string) =>
      moves.filter((rated) => rated.side === side && rated.verdict === verdict).length;
    const cells = Object.keys(COLUMNS).map((verdict) => h("td", {}, String(total(verdict))));
    return h("tr", {}, h("th", { scope: "row" }, SIDE_NAMES[side]), ...cells);
  });
  return h("table", {}, h("tr", {}, h("td"), ...heads), ...rows);
}

function links(view: View, { turningPoint }: Review): HTMLElement {
  return h(
    "p",
    { class: "links" },
    turningPoint !== null &&
      h("button", { class: "link", "data-key": "turning" }, `Turning point: ${nameMove(view, turningPoint)}`),
    h("button", { class: "link", "data-key": "save" }, "Save graph"),
  );
}
