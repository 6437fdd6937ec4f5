/** The end of a game, announced over the board. */

import { pebble } from "../board/surface.ts";
import { find, h, onClick, update } from "../dom.ts";
import type { State } from "../state.ts";
import type { Side, View } from "../types.ts";
import { namePlayer, tellEnding, YOU } from "../words.ts";

export class ResultPanel {
  /** The game whose result the user has put away. */
  private closedRecord: string | undefined;

  constructor(state: State) {
    const onChoice = (id: string, change: () => void, focusNext: string) =>
      onClick(id, () => {
        state.update(change);
        document.querySelector<HTMLElement>(focusNext)?.focus();
      });
    const close = () => (this.closedRecord = state.view.record);
    const review = () => {
      close();
      state.isReviewing = true;
    };
    const playAgain = () => {
      const { size, rules, players } = state.view;
      const seat = (side: Side) => players[side].computer ?? players[side].name ?? state.rules.choices.human;
      this.closedRecord = undefined;
      state.open({ ask: "new", size, rules, x: seat("x"), o: seat("o") });
    };
    onChoice("result-close", close, "#grid [tabindex='0']");
    onChoice("again", playAgain, "#grid [tabindex='0']");
    onChoice("result-review", review, "#review");
  }

  /** It shows only if `isWanted`. */
  show(view: View, isWanted: boolean): void {
    const { winner, record } = view;
    find("result").hidden = !winner || !isWanted || record === this.closedRecord;
    if (!winner) return;
    const name = namePlayer(view, winner);
    update(
      find("result-text"),
      pebble(winner),
      h("h2", {}, ...(name === YOU ? ["You win!"] : [h("bdi", {}, name), " wins"])),
      h("p", {}, tellEnding(view, winner)),
    );
  }
}
