/** The list of moves, and stepping through it. */

import { enable, find, h, onClick, onKeyedClick, update } from "../dom.ts";
import type { State } from "../state.ts";
import type { Move, Review, Verdict, View } from "../types.ts";
import { placeOf, SIDE_NAMES } from "../words.ts";

const SIGNS: Partial<Record<Verdict, string>> = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export class MoveList {
  private readonly list = find("moves");
  private shownPly = 0;

  constructor(state: State) {
    const step = (plies: number) => state.goTo(state.view.ply + plies);
    onKeyedClick(this.list, (ply) => state.goTo(Number(ply)));
    new ResizeObserver(() => this.reveal()).observe(this.list);
    onClick("first", () => state.goTo(0));
    onClick("back", () => step(-1));
    onClick("forward", () => step(1));
    onClick("last", () => state.goTo(state.view.moves.length));
    addEventListener("keydown", (event) => {
      const plies = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const hasOwnUse =
        event.target instanceof Element && event.target.closest("#grid, dialog, input, select, textarea");
      if (!plies || hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return;
      const isInList = this.list.contains(document.activeElement);
      step(plies);
      if (isInList) this.list.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
    });
  }

  show(view: View, review: Review | undefined): void {
    const rows: HTMLElement[] = [];
    view.moves.forEach((move, index) => {
      const { number } = placeOf(view, index);
      rows[number - 1] ??= h("li", {}, h("span", { class: "number", "aria-hidden": "true" }, `${number}.`));
      rows[number - 1]?.append(button(view, move, index, review?.moves[index]?.verdict));
    });
    update(this.list, ...rows);
    for (const id of ["first", "back"]) enable(id, view.ply > 0);
    for (const id of ["forward", "last"]) enable(id, view.ply < view.moves.length);
    if (view.ply !== this.shownPly) this.reveal();
    this.shownPly = view.ply;
  }

  /** Scrolls the list alone: `scrollIntoView` would also take a phone's board out of sight. */
  private reveal(): void {
    const top = this.list.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0;
    this.list.scrollTop = top - this.list.clientHeight / 2;
  }
}

function button(view: View, { name }: Move, index: number, verdict: Verdict | undefined): HTMLElement {
  const [{ side, number }, sign] = [placeOf(view, index), verdict && SIGNS[verdict]];
  return h(
    "button",
    {
      class: side,
      "data-key": index + 1,
      "data-verdict": verdict,
      "aria-label": [`${number}. ${SIDE_NAMES[side]} ${name}`, verdict].filter(Boolean).join(", "),
      "aria-current": index + 1 === view.ply && "step",
      // One stop for the whole list, in which the arrows move.
      tabindex: index + 1 === Math.max(view.ply, 1) ? 0 : -1,
    },
    name,
    sign && h("b", {}, sign),
  );
}
