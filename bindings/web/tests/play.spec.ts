import { expect, record, test } from "./page.ts";

test("a whole game against the computer, and its review", async ({ game, page }) => {
  await game.visit();
  await game.button("New game").click();
  await page.getByLabel("Level").selectOption({ label: "Level 1" });
  await page.getByLabel("Rows", { exact: true }).fill("5");
  await page.getByLabel("Columns").fill("6");
  await page.getByRole("radio", { name: "White" }).check();
  await game.button("Start").click();

  await game.squares("can be removed").first().click();
  for (let plies = 2; ; plies += 2) {
    await expect(game.moves.nth(plies - 1)).toBeAttached();
    await expect(game.status).toHaveText(/Your move|wins/);
    if ((await game.status.innerText()).includes("wins")) break;
    await game.squares("can jump").first().click();
    await game.squares("land here").last().click();
  }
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

test("a stone can be dragged, and an illegal move gets its reason", async ({ game }) => {
  await game.visit("xo.o./....x/....o x");
  await game.play("a3-a1");
  await expect(game.alert).toContainText("a3-a1 is illegal");
  await game.squares("a3").dragTo(game.squares("e3"));
  await game.expectStones("....x/....x/....o");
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
  await game.button("Previous move").click();
  await game.button("Previous move").click();
  await game.button("Play on from here").click();
  await expect(game.moves).toHaveText(["a4", /^(b4|a3)$/]);
});

test("two people play under other rules, and one resigns", async ({ game, page }) => {
  await game.visit();
  await game.button("New game").click();
  await page.getByLabel("A friend here").check();
  await page.getByLabel("Rows", { exact: true }).fill("64");
  await game.button("Start").click();
  await expect(game.alert).toContainText("400");
  await page.getByLabel("Rows", { exact: true }).fill("2");
  await page.getByLabel("Opening rules").selectOption("northwestern");
  await game.button("Start").click();
  await game.play("b2", "b1");
  await game.expectStones("o.oxoxox/x.xoxoxo");
  await game.button("Resign").click();
  await expect(game.status).toHaveText("White wins. Black forfeits: resigned.");
  await game.button("Analyse").click();
  await expect(game.status).toContainText("Black to move");
  await game.button("Play").click();
  await game.button("Play again").click();
  await game.expectStones("oxoxoxox/xoxoxoxo");
});

test("a hint gives the move, the verdict, the moves left and the line", async ({ game }) => {
  // A single hop would leave White the last move.
  await game.visit("xo.o./...../..... x");
  await game.button("Hint").click();
  await expect(game.region("Hint")).toContainText("Play a3-e3");
  await expect(game.region("Hint")).toContainText("Black wins with best play");
  await expect(game.region("Hint")).toContainText("Moves left: Black 2, White 0");
  await expect(game.region("Hint")).toContainText("Line: a3-e3");
  await game.visit(record("8x8", "e4 d4"));
  await game.button("Hint").click();
  await expect(game.region("Hint")).toContainText(/Black’s winning chance is \d+%/);
});

test("a review marks a thrown-away win, and draws the game", async ({ game, page }) => {
  await game.visit("Konane record 1\nSize: 1x5\nRules: standard\nStart: xo.o. x\na1-c1 d1-b1");
  await game.button("Review").click();
  await expect(game.moves.first()).toHaveAccessibleName("1. Black a1-c1, blunder");
  await expect(page.getByRole("img", { name: "Graph of Black’s winning chance" })).toBeVisible();
  await game.button("Turning point: 1. Black a1-c1").click();
  await expect(game.region("Review")).toContainText("from won to lost");
  await expect(game.region("Review")).toContainText("Better: a1-e1");
  await game.expectStones("..xo.");
  expect(await game.download("Save graph")).toContain("<svg");
});
