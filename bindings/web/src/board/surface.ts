/** The board as it is drawn: its pits, its stones and their motion. */

import { fill, h, set } from "../dom.ts";
import type { Move, Side, View } from "../types.ts";

const HOP_MS = 300;
const FADE_MS = 320;
/** How many shapes of pebble the style sheet has. */
const SHAPES = 7;

export function pebble(side: Side, shape = 0): HTMLElement {
  return h("span", { class: `stone ${side} shape-${shape % SHAPES}`, "aria-hidden": "true" });
}

export class Surface {
  private cells = new Map<string, HTMLElement>();
  private shown: View | undefined;
  private animations: Animation[] = [];

  /** `onRest` is called when the stones stop moving. */
  constructor(
    private readonly board: HTMLElement,
    private readonly grid: HTMLElement,
    private readonly onRest: () => void,
  ) {}

  get isMoving(): boolean {
    return this.animations.some((animation) => animation.playState === "running");
  }

  cell(square: string): HTMLElement {
    const cell = this.cells.get(square);
    if (!cell) throw new Error(`the board has no square ${square}`);
    return cell;
  }

  stone(square: string): HTMLElement | null {
    return this.cell(square).querySelector(".stone:not(.taken)");
  }

  /**
   * Shows `view` at once. If it is one move on from the last, the stones then seem to get there; a stone that
   * `wasCarried` is there already.
   */
  show(view: View, wasCarried: boolean): void {
    const before = this.shown;
    this.shown = view;
    if (before?.position === view.position) return;
    for (const animation of this.animations.splice(0)) animation.finish();
    if (before?.size !== view.size) this.layOut(view);
    const last = view.moves[view.ply - 1];
    const isNext = before?.size === view.size && before.ply + 1 === view.ply;
    const move = isNext && before.legal.find(({ name }) => name === last?.name);
    if (move && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.animate(move, wasCarried);
    view.squares.forEach(({ name, stone }, index) => {
      const present = this.stone(name);
      if (stone && present?.classList.contains(stone)) return;
      present?.remove();
      // Any mixing will do that gives neighbours different shapes.
      if (stone) this.cell(name).append(pebble(stone, (index * index + 3 * index) % 31));
    });
  }

  private layOut({ rows, columns, squares, size }: View): void {
    this.board.style.setProperty("--rows", String(rows.length));
    this.board.style.setProperty("--columns", String(columns.length));
    const cell = (name: string, index: number) =>
      h("div", { role: "gridcell", class: "cell", "data-key": name, tabindex: index === 0 ? 0 : -1 });
    this.cells = new Map(squares.map(({ name }, index) => [name, cell(name, index)]));
    const cells = [...this.cells.values()];
    const row = (index: number) => cells.slice(index * columns.length, (index + 1) * columns.length);
    fill(this.grid, ...rows.map((_, index) => h("div", { role: "row" }, ...row(index))));
    set(this.grid, { "aria-label": `Board, ${size.replace("x", " by ")}` });
    for (const [selector, labels] of [
      [".ranks", rows],
      [".files", columns],
    ] as const) {
      this.board.querySelector(selector)?.replaceChildren(...labels.map((label) => h("span", {}, label)));
    }
  }

  private animate({ path, captures }: Move, wasCarried: boolean): void {
    const hop = wasCarried ? 0 : HOP_MS;
    const taken = captures.length > 0 ? captures : path;
    taken.forEach((square, index) => this.liftOff(square, captures.length > 0 ? (index + 0.6) * hop : 0));
    if (captures.length > 0) this.jump(path, hop);
    void Promise.allSettled(this.animations.map((animation) => animation.finished)).then(this.onRest);
  }

  private liftOff(square: string, delay: number): void {
    const stone = this.stone(square);
    if (!stone) return;
    stone.classList.add("taken");
    const frames = { opacity: [1, 0], scale: [1, 1.25], translate: ["0 0", "0 -18%"] };
    // The delay at the end is a pause before the computer's answer.
    const animation = stone.animate(frames, { duration: FADE_MS, delay, endDelay: 150, fill: "both" });
    animation.onfinish = () => stone.remove();
    this.animations.push(animation);
  }

  private jump(path: string[], hop: number): void {
    const [stone, landing] = [this.stone(path[0] ?? ""), this.cell(path.at(-1) ?? "")];
    if (!stone) return;
    landing.append(stone);
    const end = landing.getBoundingClientRect();
    const stops = path.map((square) => {
      const { x, y } = this.cell(square).getBoundingClientRect();
      return `${x - end.x}px ${y - end.y}px`;
    });
    const [hops, easing] = [path.length - 1, "ease-in-out"];
    this.animations.push(
      stone.animate(
        stops.map((translate) => ({ translate, zIndex: 3, easing })),
        hops * hop,
      ),
      stone.animate({ scale: [1, 1.35, 1], easing }, { duration: hop, iterations: hops }),
    );
  }
}
