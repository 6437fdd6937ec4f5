import { expect, record, test } from "./page.ts";

test("a whole game against the computer, and its review", async ({ game, page }) => {
  await game.visit();
  await game.button("New game").click();
  await page.getByLabel("Level").selectOption({ label: "Level 1" });
  await page.getByRole("spinbutton", { name: "Rows" }).fill("5");
  await page.getByRole("spinbutton", { name: "Columns" }).fill("6");
  await page.getByRole("radio", { name: "White" }).check();
  await game.button("Start").click();

  await game.playToTheEnd();
  // Black moved first, and whoever moved last has won.
  const plies = await game.moves.count();
  const [winner, side] = plies % 2 === 1 ? ["Black", "x"] : ["White", "o"];
  await expect(game.status).toContainText(`${winner} wins`);
  const saved = await game.download("Save");
  expect(saved).toContain("Size: 5x6\nRules: standard\nBlack: E:level=1\nWhite: H\n");
  expect(saved).toContain(`Result: ${side} wins\n`);

  await expect(game.region("Result")).toContainText(side === "o" ? "You win" : "Level 1 wins");
  await game.button("See the review").click();
  await expect(game.moves.and(page.getByLabel(/, (best|good|inaccuracy|mistake|blunder)$/))).toHaveCount(
    plies,
  );

  await page.reload();
  await game.button("New game").click();
  await game.button("Start").click();
  await expect(game.moves).toHaveCount(1);
  expect(await game.download("Save")).toContain("Size: 5x6\nRules: standard\nBlack: E:level=1\nWhite: H\n");
});

test("the perfect player wins as White, and says when it has no proof", async ({ game, page }) => {
  await game.visit();
  await game.button("New game").click();
  await page.getByLabel("Level").selectOption("perfect");
  await game.button("Start").click();
  await game.playToTheEnd();
  await expect(game.status).toContainText("White wins");
  await expect(page.getByText("found no proved win")).toHaveCount(0);
  expect(await game.download("Save")).toContain("Black: H\nWhite: perfect\n");

  await game.button("New game").click();
  await page.getByRole("radio", { name: "White" }).check();
  await game.button("Start").click();
  await expect(page.getByText("Black found no proved win, and played as the engine.")).toBeVisible();
});

test("a multi-jump is chosen by its landing, and hops there", async ({ game, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await game.visit("xo.o.o./......x/......o x");
  await game.play("a3");
  await expect(game.squares("land here")).toHaveCount(3);
  await expect(game.squares("e3")).toHaveAccessibleName("e3, empty, land here to capture 2 stones");

  // The click and the look at the animation are one task, so no time passes between them.
  const stops = await game.squares("e3").evaluate((cell: HTMLElement) => {
    cell.click();
    const effect = cell.querySelector(".stone")?.getAnimations()[0]?.effect as KeyframeEffect;
    return effect
      .getKeyframes()
      .map(({ translate }) => Math.round(parseFloat(String(translate)) / cell.offsetWidth));
  });
  expect(stops).toEqual([-4, -2, 0]);
  await game.expectStones("....xo./......x/......o");
  await expect(page.getByRole("log")).toContainText("Black jumped a3 to c3 to e3, capturing b3 and d3.");
});

test("a stone can be dragged, and an illegal tap gets a sentence", async ({ game }) => {
  await game.visit("xo.o./o...x/x...o x");
  await expect(game.status).toContainText("For several jumps in a row, choose the last landing.");
  await expect(game.page.getByText("2 jumps available")).toBeVisible();
  for (const [taps, sentence] of [
    ["a3-b2", "A stone jumps straight over a white one, into the pit just behind it."],
    ["a3-b3", "Choose the empty pit where the stone lands, not the stone that it jumps."],
    ["c2", "First choose a ringed stone, then the pit where it lands."],
    ["b3", "That stone is white. Choose a ringed black one."],
    ["e2", "The stone on e2 has no jump. Choose a ringed one."],
  ] as const) {
    await game.play(taps);
    await expect(game.alert).toHaveText(sentence);
  }
  await game.squares("a3").dragTo(game.squares("e3"));
  await game.expectStones("....x/o...x/x...o");
  await game.visit(record("4x4"));
  await game.play("b4");
  await expect(game.alert).toHaveText("The game opens with a removal. Choose a ringed black stone.");
});

test("undo takes back the computer's answer too, and redo and the list bring it back", async ({ game }) => {
  await game.visit(record("4x4", "Black: H", "White: easy", "a4 b4"));
  await game.play("a2-a4");
  await expect(game.moves).toHaveCount(4);
  await game.button("Undo").click();
  await game.expectStones("..xo/oxox/xoxo/oxox");
  await game.button("Undo").click();
  await game.expectStones("xoxo/oxox/xoxo/oxox");
  await expect(game.button("Undo")).toBeDisabled();
  await game.button("Redo").click();
  await game.expectStones("..xo/oxox/xoxo/oxox");

  await game.moves.nth(2).click();
  await game.expectStones("x.xo/.xox/.oxo/oxox");
  await expect(game.status).toContainText("An earlier position");
});

test("two people play under other rules, and one resigns", async ({ game, page }) => {
  await game.visit();
  await game.button("New game").click();
  await page.getByLabel("A friend here").check();
  await page.getByRole("spinbutton", { name: "Rows" }).fill("64");
  await game.button("Start").click();
  await expect(game.alert).toContainText("400");
  await page.getByRole("spinbutton", { name: "Rows" }).fill("2");
  await page.getByLabel("Opening rules").selectOption("northwestern");
  await game.button("Start").click();
  await game.play("b2", "b1");
  await game.expectStones("o.oxoxox/x.xoxoxo");
  await game.press("Resign", "Cancel");
  await expect(game.status).toContainText("Black to move");
  await game.press("Resign", "Yes, resign");
  await expect(game.status).toHaveText("White wins. Black resigned.");
  await game.press("Analyse");
  await expect(game.status).toContainText("Black to move");
  await game.press("Play", "Play again");
  await game.expectStones("oxoxoxox/xoxoxoxo");
});

test("rules that leave no first move are explained, and the other colouring is on offer", async ({
  game,
  page,
}) => {
  await game.visit();
  await game.press("New game");
  await page.getByRole("spinbutton", { name: "Rows" }).fill("9");
  await page.getByRole("spinbutton", { name: "Columns" }).fill("7");
  await page.getByLabel("Opening rules").selectOption("centre");
  await game.press("Start");
  await expect(game.alert).toHaveText(/^These rules leave Black no first move.* top left stone\.$/);
  await page.getByRole("combobox", { name: "Top left stone" }).selectOption("White");
  await game.press("Start");
  await expect(game.squares("can be removed")).toHaveAccessibleName(/^d5/);
});

test("under the free rules White removes any stone", async ({ game, page }) => {
  await game.visit();
  await game.press("New game");
  await page.getByLabel("A friend here").check();
  await page.getByLabel("Opening rules").selectOption("Free");
  await game.press("Start");
  await game.play("b7");
  await expect(game.squares("can be removed")).toHaveCount(32);
  await game.play("g1");
  expect(await game.download("Save")).toContain("Rules: free\nBlack: H\nWhite: H\n\n1. b7 g1");
});

test("Undo takes back a resignation, and nothing else", async ({ game }) => {
  await game.visit(record("4x4", "Black: H", "White: easy", "a4 b4"));
  await game.press("Resign", "Yes, resign");
  await expect(game.status).toContainText("White wins");
  await game.press("Undo");
  await expect(game.status).toContainText("Your move");
  await game.expectStones("..xo/oxox/xoxo/oxox");
  await game.press("Redo");
  await expect(game.status).toContainText("White wins");
});

test("a double click on Play again makes no move", async ({ game }) => {
  // Under these rules any black stone may go, and each click is over another square.
  for (const x of [15, 70, 125]) {
    await game.visit(`Konane record 1\nSize: 8x8\nRules: any\nBlack: ${x}\ne4 d4\nResult: o wins by forfeit`);
    await game.button("Play again").dblclick({ position: { x, y: 20 } });
    await expect(game.squares("stone")).toHaveCount(64);
    await expect(game.alert).toHaveCount(0);
  }
  await game.play("e4");
  await expect(game.moves).toHaveText(["e4"]);
});

test("a person whose name is an initial is no computer", async ({ game, page }) => {
  for (const players of [
    ["Black: A", "White: R"],
    ["Black: A", "White: H"],
  ]) {
    await game.visit(record("4x4", ...players));
    await game.play("a4", "b4");
    await expect(game.status).toContainText("Black to move");
    await expect(page.getByText("A", { exact: true })).toBeVisible();
  }
  // So `konane play` writes its usual game.
  await game.visit(record("4x4", "Black: H", "White: R"));
  await game.play("a4");
  await expect(game.moves).toHaveCount(2);
});

test("a search under a limit of time ends with a legal move", async ({ game }) => {
  await game.visit(record("10x10", "Black: H", "White: E:movetime=50", "e6 f6"));
  await game.play("e4-e6");
  await expect(game.moves).toHaveCount(4);
  await expect(game.status).toContainText("Your move");
});

test("a hint gives the move, the verdict, the moves left and the line", async ({ game }) => {
  // A single hop would leave White the last move.
  await game.visit("xo.o./...../..... x");
  await game.button("Hint").click();
  await expect(game.region("Hint")).toContainText("Play a3-e3");
  await expect(game.region("Hint")).toContainText("Black wins with best play");
  await expect(game.region("Hint")).toContainText("Jumps available: Black 2, White 0");
  await expect(game.region("Hint")).toContainText("Line: a3-e3");
  await game.visit(record("8x8", "e4 f4"));
  await game.button("Hint").click();
  await expect(game.region("Hint")).toContainText(/Black’s winning chance is \d+%/);
});

test("a review marks a thrown-away win, and draws the game", async ({ game, page }) => {
  await game.visit("Konane record 1\nSize: 1x5\nRules: standard\nStart: xo.o. x\na1-c1 d1-b1");
  await game.button("Review").click();
  await expect(game.moves.first()).toHaveAccessibleName("1. Black a1-c1, blunder");
  await expect(page.getByRole("img", { name: "Graph of Black’s winning chance" })).toBeVisible();
  await game.button("Turning point: 1. Black a1-c1").click();
  await expect(game.region("Review")).toContainText("It turns a win into a loss");
  await expect(game.region("Review")).toContainText("Better: a1-e1");
  await game.expectStones("..xo.");
  // The arrows are where the moves can be played.
  await expect(page.locator("#marks .arrow")).toHaveCount(0);
  await game.press("Show the better move");
  await game.expectStones("xo.o.");
  await expect(page.locator("#marks .arrow")).toHaveCount(2);
  expect(await game.download("Save graph")).toContain("<svg");
});
