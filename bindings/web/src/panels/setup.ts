/** Setting up the analysis board: by hand, from a text, or from the game. */

import { find, onClick, update } from "../dom.ts";
import type { State } from "../state.ts";
import type { View } from "../types.ts";

export class SetupPanel {
  private readonly form = find("setup", HTMLFormElement);
  private readonly text = find("position", HTMLTextAreaElement);
  private shownPosition = "";

  constructor(private readonly state: State) {
    onClick("edit", () => state.update(() => (state.isEditing = !state.isEditing)));
    onClick("from-game", () => state.analyseGame());
    onClick("clear", () => state.act({ ask: "clear" }));
    find("turn").addEventListener("change", () =>
      state.act({ ask: "turn", turn: this.choice("turn").value }),
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const [turn, file] = [this.choice("turn").value, new TextEncoder().encode(this.text.value)];
      state.update(() => state.open({ ask: "read", turn }, file));
    });
    this.text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.form.requestSubmit();
    });
  }

  /** Puts the chosen stone on `square`, or takes it away if it is there. */
  place(square: string): void {
    const [stone, present] = [
      this.choice("stone").value,
      this.state.view.squares.find(({ name }) => name === square),
    ];
    this.state.act({ ask: "place", square, stone: stone === present?.stone ? "" : stone });
  }

  show(view: View): void {
    find("tools").hidden = !this.state.isEditing;
    update(find("edit"), this.state.isEditing ? "Done" : "Set up");
    find("edit").classList.toggle("primary", this.state.isEditing);
    this.choice("turn").value = view.turn;
    // Otherwise what the user is typing stays.
    if (view.position !== this.shownPosition) this.text.value = view.position;
    this.shownPosition = view.position;
  }

  private choice(name: string): RadioNodeList {
    return this.form.elements.namedItem(name) as RadioNodeList;
  }
}
