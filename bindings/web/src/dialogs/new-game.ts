/** Starting a game, or an analysis board. */

import { fill, find, h, onClick } from "../dom.ts";
import type { State } from "../state.ts";
import type { View } from "../types.ts";
import { OTHER, SIDES } from "../words.ts";
import { conclude, fieldsOf, showDialog, sizeOf } from "./dialog.ts";

export function wireNewGame(state: State): void {
  const form = find("new-form", HTMLFormElement);
  const { levels, perfect, human, firstOpponent } = state.rules.choices;
  const option = ({ number, name, player }: (typeof levels)[number]) =>
    h(
      "option",
      { value: player, selected: player === firstOpponent },
      name ? `Level ${number} (${name})` : `Level ${number}`,
    );
  fill(find("levels"), ...levels.map(option), h("option", { value: perfect }, "Perfect (as White on 8×8)"));
  onClick("new", () => {
    propose(form, state.view, perfect);
    void showDialog("new-dialog");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { opponent, level = human, colour, rows, columns, rules, topLeft } = fieldsOf(form);
    const other = opponent === "computer" ? level : human;
    const players = colour === "x" ? { x: human, o: other } : { x: other, o: human };
    void conclude("new-dialog", () => {
      state.begin({ start: state.rules.fullBoard({ size: sizeOf(rows, columns), rules, topLeft }), players });
    });
  });
}

/** Fills in the form for another game like `view`. */
function propose(form: HTMLFormElement, { rows, columns, rules, players }: View, perfect: string): void {
  const computer = SIDES.find((side) => players[side].level !== null || players[side].computer === perfect);
  const values = {
    rows: String(rows.length),
    columns: String(columns.length),
    rules,
    ...(computer && { level: players[computer].computer ?? "", colour: OTHER[computer] }),
  };
  for (const [name, value] of Object.entries(values))
    (form.elements.namedItem(name) as HTMLInputElement | RadioNodeList).value = value;
}
