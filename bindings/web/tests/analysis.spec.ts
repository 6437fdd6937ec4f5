import { expect, test } from "./page.ts";

test.beforeEach(async ({ game }) => {
  await game.visit();
  await game.button("Analyse").click();
});

test("a pasted position gets every move's verdict, a solution and a value", async ({ game, page }) => {
  const field = page.getByLabel("Position, or paste any board");
  await field.fill("xo.o./xq... x");
  await field.press("Enter");
  await expect(game.alert).toContainText("q");

  await field.fill("x o . o .\n. . . . .");
  await field.press("Enter");
  await expect(game.region("Every move").getByRole("button")).toHaveText([
    "a2-e2 won best",
    "a2-c2 lost blunder",
  ]);
  await game.button("Solve").click();
  await expect(page.getByRole("heading", { name: "Black wins by a2-e2" })).toBeVisible();

  await field.fill(".ox......xo.o. x");
  await field.press("Enter");
  await game.button("Game value").click();
  await expect(page.getByRole("heading", { name: "Value ^", exact: true })).toBeVisible();
  await expect(page.getByText("Temperature 0, mean 0.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Regions" }).locator("code")).toHaveText(["*", "^*"]);
});

test("stones are set up by hand, and the game stays as it was", async ({ game, page }) => {
  await game.button("Set up").click();
  await game.button("Clear the board").click();
  await game.play("a8", "h1", "h1");
  await page.getByRole("group", { name: "Place" }).getByLabel("White").check();
  await game.play("b8");
  await page.getByRole("group", { name: "To move" }).getByLabel("White").check();
  await expect(page.getByLabel("Position, or paste any board")).toHaveValue(
    `xo......${"/........".repeat(7)} o standard`,
  );
  await game.button("Done").click();
  await expect(game.status).toContainText("Black wins");
  await game.button("From game").click();
  await expect(game.squares("stone")).toHaveCount(64);
});

test("the page answers while the solver works on the full board, and can stop it", async ({ game, page }) => {
  await game.button("Solve").click();
  await expect(page.getByText(/^[\d,]+ positions$/)).toBeVisible();
  await game.button("Rules").click();
  await expect(page.getByRole("dialog")).toContainText("Hawaiʻi");
  await expect(page.getByRole("dialog").getByRole("img").locator(".marks > *")).toHaveCount(7);
  await game.button("Close").click();
  await game.button("Stop solving").click();
  await expect(page.getByText("Solving…")).toBeHidden();
  await game.button("Play").click();
  await game.play("e4");
  await expect(game.moves).toHaveCount(2);
});
