import { readFileSync } from "node:fs";
import { expect, GamePage, record, test } from "./page.ts";

const NAME = `<img src=x onerror="alert(1)"> & Kēhau`;

test("a reload keeps the game, the moves taken back, the review and the analysis board", async ({
  game,
  page,
}) => {
  await game.visit(record("4x4", "a4"));
  await game.play("b4", "a2-a4");
  await game.button("Undo").click();
  await game.button("Review").click();
  await game.button("Analyse").click();
  await game.button("Set up").click();
  await game.play("d1");

  await page.reload();
  await game.expectStones("..xo/oxox/xoxo/oxo.");
  await expect(game.status).toContainText("Setting up");
  await game.button("Play").click();
  await game.expectStones("..xo/oxox/xoxo/oxox");
  await expect(game.region("Review").getByRole("table")).toBeVisible();
  await game.button("Redo").click();
  await game.expectStones("x.xo/.xox/.oxo/oxox");
});

test("a shared link holds the whole game, and the game that it replaces is kept", async ({
  game,
  page,
  browser,
}) => {
  await game.visit(record("4x4", `Black: ${NAME}`, "a4 b4 a2-a4"));
  await game.button("Undo").click();
  await game.button("Share").click();
  const link = await page.getByLabel("This link holds the whole game").inputValue();

  const friend = new GamePage(await browser.newPage());
  await friend.visit(record("2x4", "a2 b2"));
  await friend.page.goto(link);
  await friend.expectStones("..xo/oxox/xoxo/oxox");
  await expect(friend.moves).toHaveText(["a4", "b4", "a2-a4"]);
  await expect(friend.page.getByText(NAME, { exact: true })).toBeVisible();
  await friend.button("Open").click();
  await expect(friend.page.locator("img[src=x]")).toHaveCount(0);
  await friend.page.getByRole("button", { name: "2x4, 2 moves" }).click();
  await friend.expectStones("..xo/oxox");
  await friend.page.close();
});

test("a bad link, and a damaged store, get a message and a board", async ({ game, page }) => {
  await game.visit(record("4x4", "a4 b4"));
  await game.visit(record("4x4", "a4 d1"));
  await expect(game.alert).toContainText("The link could not be opened: line 4, move 2: d1 is illegal");
  await game.expectStones("..xo/oxox/xoxo/oxox");
  await page.evaluate(() => sessionStorage.setItem("konane-session-1", `{"play":{"record":"?","ply":0}}`));
  await page.reload();
  await expect(game.alert).toContainText("The last game could not be restored");
  await expect(game.squares("can be removed")).toHaveCount(4);
});

test("a bad file gets the library's message, and changes nothing", async ({ game }) => {
  await game.visit(record("4x4", "a4 b4"));
  await game.button("Open").click();
  await game.chooseFile("<b>short.txt", readFileSync("../../tests/data/boards/bad-short-row.txt"));
  await expect(game.alert).toHaveText("<b>short.txt: line 4: row 4 has 7 squares, but the board is 8 wide");
  await game.chooseFile("large.txt", Buffer.alloc(2 ** 21, "x"));
  await expect(game.alert).toHaveText("large.txt: too large: the limit is 1 MB");
  await game.button("Cancel").click();
  await game.expectStones("..xo/oxox/xoxo/oxox");
});

test("a record of the command line opens, however it was saved, and saves as the same", async ({ game }) => {
  const text =
    "Konane record 1\nSize: 4x4\nRules: standard\nBlack: Kēhau\nWhite: A:6\n\n1. a4 b4\n\nResult: unfinished\n";
  await game.visit();
  await game.button("Open").click();
  await game.chooseFile("game.txt", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  await game.expectStones("..xo/oxox/xoxo/oxox");
  expect(await game.download("Save")).toBe(text);
  // Its computer plays on, as it does at the command line.
  await game.play("a2-a4");
  await expect(game.moves).toHaveCount(4);
});
