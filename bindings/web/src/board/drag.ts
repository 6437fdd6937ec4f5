/** Carrying a stone with the mouse or a finger. */

/** A press that moves fewer pixels than this is a click. */
const SLACK = 8;

export interface Carrier {
  /** The stone that may be carried from `square`. */
  stone(square: string): HTMLElement | null;
  pickUp(square: string): void;
  /** `square` is missing if the stone was let go off the board. */
  drop(square: string | undefined): void;
}

export function squareOf(target: EventTarget | null): string | undefined {
  return target instanceof Element ? target.closest<HTMLElement>(".cell")?.dataset.key : undefined;
}

export function allowDragging(grid: HTMLElement, carrier: Carrier): void {
  grid.addEventListener("pointerdown", (press) => {
    const from = squareOf(press.target);
    const stone = from && press.isPrimary && press.button === 0 && carrier.stone(from);
    if (!stone) return;
    const listening = new AbortController();
    const isCarried = () => stone.classList.contains("carried");
    const move = ({ x, y }: PointerEvent) => {
      if (!isCarried()) {
        if (Math.hypot(x - press.x, y - press.y) < SLACK) return;
        // The click that ends the press then goes to the grid, and to no square.
        grid.setPointerCapture(press.pointerId);
        stone.classList.add("carried");
        carrier.pickUp(from);
      }
      stone.style.translate = `${x - press.x}px ${y - press.y}px`;
    };
    const end = ({ type, x, y }: PointerEvent) => {
      listening.abort();
      if (!isCarried()) return;
      stone.classList.remove("carried");
      stone.style.translate = "";
      carrier.drop(type === "pointerup" ? squareOf(document.elementFromPoint(x, y)) : undefined);
    };
    addEventListener("pointermove", move, listening);
    addEventListener("pointerup", end, listening);
    addEventListener("pointercancel", end, listening);
  });
}
