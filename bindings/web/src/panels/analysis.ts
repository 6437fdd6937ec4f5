/** The analysis board: every move's verdict, the solver, and the game value. */

import type { Mark } from "../board/marks.ts";
import { find, h, onClick, onKeyedClick, update, type Child } from "../dom.ts";
import { Task, type Engine } from "../engine/task.ts";
import type { State } from "../state.ts";
import type { GameValue, RatedMove, Solution, View } from "../types.ts";
import { capitalise, count, shortOutlook, SIDE_NAMES } from "../words.ts";
import { waiting } from "./parts.ts";

const OUTCOMES: Record<GameValue["outcome"], string> = {
  x: "Black wins, whoever starts.",
  o: "White wins, whoever starts.",
  first: "Whoever starts wins.",
  second: "Whoever starts loses.",
};

export class AnalysisPanel {
  private readonly rating: Task<RatedMove[]>;
  private readonly questions: [Question<Solution>, Question<GameValue>];

  constructor(
    private readonly state: State,
    private readonly engine: Engine,
  ) {
    this.rating = new Task(engine);
    this.questions = [
      new Question(engine, "solve", "solving", tellSolution),
      new Question(engine, "value", "calculating", tellValue),
    ];
    onKeyedClick(find("verdicts"), (move) => state.act({ ask: "play", move }));
  }

  show(view: View): Mark[] {
    const isOpen = this.state.mode === "analysis";
    for (const question of this.questions) question.show(view, isOpen);
    const hasMoves = isOpen && !this.state.isEditing && !view.winner;
    const { answer, error } = this.rating.ask(hasMoves ? { ask: "rate", position: view.position } : null);
    find("verdicts-card").hidden = !hasMoves;
    update(
      find("verdicts"),
      answer ? h("ol", {}, ...answer.map(row)) : hasMoves && waiting(this.engine, error, "Rating the moves…"),
    );
    return (answer ?? []).map((rated) => ({
      move: rated.move,
      tone: toneOf(rated),
      label: shortOutlook(rated.after, rated.side),
    }));
  }
}

/** A question that may take any time. Its button asks it, and stops it. */
class Question<Answer> {
  private readonly task: Task<Answer, number>;
  private readonly title: string;
  private isAsked = false;
  private isRunning = false;
  private position = "";

  constructor(
    private readonly engine: Engine,
    private readonly ask: string,
    private readonly doing: string,
    private readonly tell: (answer: Answer) => Child[],
  ) {
    [this.task, this.title] = [new Task(engine), find(ask).textContent];
    onClick(ask, () => {
      this.isAsked = !this.isRunning;
      this.task.reset();
      engine.onChange();
    });
  }

  show({ position }: View, isOpen: boolean): void {
    if (position !== this.position || !isOpen) {
      this.task.reset();
      [this.isAsked, this.position] = [false, position];
    }
    const { answer, progress, error } = this.task.ask(this.isAsked ? { ask: this.ask, position } : null);
    this.isRunning = this.isAsked && answer === undefined && error === undefined;
    update(find(this.ask), this.isRunning ? `Stop ${this.doing}` : this.title);
    update(
      find(`${this.ask}-progress`),
      this.isRunning && progress !== undefined && count(progress, "position"),
    );
    update(
      find(`${this.ask}-answer`),
      ...(answer
        ? this.tell(answer)
        : [this.isAsked && waiting(this.engine, error, `${capitalise(this.doing)}…`)]),
    );
  }
}

/** A proof if there is one, and else the verdict. */
function toneOf({ after, side, verdict }: RatedMove): Mark["tone"] {
  if (!after.winner) return verdict;
  return after.winner === side ? "win" : "loss";
}

function row(rated: RatedMove): HTMLElement {
  const { move, side, verdict, after } = rated;
  return h(
    "li",
    {},
    h(
      "button",
      { "data-key": move.name },
      h("span", {}, move.name),
      " ",
      h("meter", { value: after.chances[side], "aria-hidden": "true" }),
      h("b", { class: after.winner ? toneOf(rated) : undefined }, shortOutlook(after, side)),
      " ",
      h("span", { "data-verdict": verdict }, verdict),
    ),
  );
}

function tellSolution({ winner, best, nodes }: Solution): Child[] {
  return [
    h("h2", {}, best ? `${SIDE_NAMES[winner]} wins by ${best.name}` : `${SIDE_NAMES[winner]} wins`),
    h("p", { class: "line" }, `Proved in ${count(nodes, "position")}.`),
  ];
}

function tellValue({ value, outcome, temperature, mean, regions }: GameValue): Child[] {
  const parts = regions.filter((region) => region.value !== "0");
  const part = (region: (typeof parts)[number]) =>
    h("li", {}, h("code", {}, region.value), ` on ${region.squares.join(" ")}`);
  return [
    h("h2", {}, "Value ", h("code", {}, value)),
    h("p", {}, `${OUTCOMES[outcome]} Black counts as positive, and the opening plays no part.`),
    h("p", { class: "line" }, `Temperature ${temperature}, mean ${mean}.`),
    parts.length > 1 && h("ul", { class: "line", "aria-label": "Regions" }, ...parts.map(part)),
  ];
}
