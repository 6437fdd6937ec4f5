/** Starting, opening, saving and sharing games. */

import { fill, find, h, onClick, onKeyedClick, saveAs } from "../dom.ts";
import { Refusal } from "../program.ts";
import type { State } from "../state.ts";
import { recentGames, writeLink } from "../storage.ts";
import type { View } from "../types.ts";
import { capitalise, count, namePlayer, OTHER, SIDE_NAMES, SIDES } from "../words.ts";

export function wireDialogs(state: State): void {
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
  for (const select of document.querySelectorAll("select[name=rules]")) {
    select.append(
      ...state.rules.choices.rules.map((rules) => h("option", { value: rules }, capitalise(rules))),
    );
  }
  wireNewGame(state);
  wireOpen(state);
  wireShare(state);
  onClick("save", () => saveAs("konane-game.txt", "text/plain", state.view.record));
}

function showDialog(id: string): void {
  const dialog = find(id, HTMLDialogElement);
  dialog.querySelector("[role=alert]")?.replaceChildren();
  dialog.showModal();
}

/** Closes the dialog after `work`, or else shows in it why the library refused. */
function conclude(id: string, work: () => void, source?: string): void {
  const dialog = find(id, HTMLDialogElement);
  try {
    work();
    dialog.close();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const text = source ? `${source}: ${error.message}` : error.message;
    dialog.querySelector("[role=alert]")?.replaceChildren(h("p", { class: "error" }, text));
  }
}

function fieldsOf(form: HTMLFormElement): Record<string, string | undefined> {
  const fields = [...new FormData(form)].filter(
    (field): field is [string, string] => typeof field[1] === "string",
  );
  return Object.fromEntries(fields);
}

function wireNewGame(state: State): void {
  const [form, { levels, human }] = [find("new-form", HTMLFormElement), state.rules.choices];
  const option = ({ number, name, player }: (typeof levels)[number]) =>
    h(
      "option",
      { value: player, selected: name === "easy" },
      name ? `Level ${number} (${name})` : `Level ${number}`,
    );
  fill(find("levels"), ...levels.map(option));
  onClick("new", () => {
    propose(form, state.view);
    showDialog("new-dialog");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { opponent, level, colour, rows = "", columns = "", rules } = fieldsOf(form);
    const other = opponent === "computer" && state.mode === "play" ? level : human;
    const [x, o] = colour === "x" ? [human, other] : [other, human];
    conclude("new-dialog", () => state.open({ ask: "new", size: `${rows}x${columns}`, rules, x, o }));
  });
}

/** Fills in the form for another game like `view`. */
function propose(form: HTMLFormElement, { rows, columns, rules, players }: View): void {
  const computer = SIDES.find((side) => players[side].level !== null);
  const values = {
    rows: String(rows.length),
    columns: String(columns.length),
    rules,
    ...(computer && { level: players[computer].computer ?? "", colour: OTHER[computer] }),
  };
  for (const [name, value] of Object.entries(values))
    (form.elements.namedItem(name) as HTMLInputElement | RadioNodeList).value = value;
}

function wireOpen(state: State): void {
  const [form, picker] = [find("open-form", HTMLFormElement), find("file", HTMLInputElement)];
  let recent: string[] = [];
  const read = (file: Uint8Array, source?: string) => {
    const { size, rules, turn } = fieldsOf(form);
    conclude("open-dialog", () => state.open({ ask: "read", size, rules, turn }, file), source);
  };
  onClick("open", () => {
    recent = recentGames();
    form.reset();
    fill(find("recent"), ...recent.map((record, index) => recentRow(state, record, index)));
    showDialog("open-dialog");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    read(new TextEncoder().encode(fieldsOf(form).text));
  });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // One byte past the limit is enough for the library to refuse the file.
    file
      ?.slice(0, state.rules.choices.maxBytes + 1)
      .arrayBuffer()
      .then(
        (bytes) => read(new Uint8Array(bytes), file.name),
        (error: unknown) =>
          fill(find("open-error"), h("p", { class: "error" }, `${file.name}: ${String(error)}`)),
      );
    // So that the same file can be chosen again once it is mended.
    picker.value = "";
  });
  onKeyedClick(find("recent"), (index) => {
    conclude("open-dialog", () =>
      state.open({ ask: "read" }, new TextEncoder().encode(recent[Number(index)])),
    );
  });
}

function recentRow(state: State, record: string, index: number): HTMLElement | undefined {
  try {
    const view = state.rules.view({ ask: "read" }, new TextEncoder().encode(record));
    const result = view.winner ? `${SIDE_NAMES[view.winner]} won` : "unfinished";
    const players = h(
      "span",
      {},
      h("bdi", {}, namePlayer(view, "x")),
      " – ",
      h("bdi", {}, namePlayer(view, "o")),
    );
    const facts = h("small", {}, `${view.size}, ${count(view.moves.length, "move")}, ${result}`);
    return h("li", {}, h("button", { type: "button", "data-key": index }, players, " ", facts));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}

function wireShare(state: State): void {
  const [field, outcome] = [find("link", HTMLInputElement), find("copied")];
  onClick("share", () => {
    field.value = writeLink({ ...state.view, mode: state.mode });
    showDialog("share-dialog");
    field.select();
  });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      fill(outcome, "Copied.");
    } catch {
      field.select();
      fill(outcome, "This browser lets only you copy it. It is selected.");
    }
  };
  onClick("copy", () => void copy());
}
