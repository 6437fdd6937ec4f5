import { expect, record, test } from "./page.ts";

test("a game is played by keyboard alone", async ({ game, page }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await game.visit(record("4x4"));
  await press("Tab", "Tab", "Tab", "Tab");
  await expect(game.squares("a4")).toBeFocused();
  await expect(game.squares("a4")).toHaveAccessibleName("a4, black stone, can be removed");
  await press("Enter", "ArrowRight", "Space", "n", "Enter");
  await expect(game.squares("a2")).toHaveAttribute("aria-selected", "true");
  await press("n", "Enter");
  await game.expectStones("x.xo/.xox/.oxo/oxox");
  await press("u", "u", "r");
  await game.expectStones("..xo/oxox/xoxo/oxox");
  await press("Tab", "ArrowLeft");
  await expect(game.button("First position")).toBeFocused();
  await game.expectStones(".oxo/oxox/xoxo/oxox");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("the board and its buttons fit the screen, and work by touch", async ({ game, page }) => {
    const pageWidth = () => page.evaluate(() => document.documentElement.scrollWidth);
    await game.visit(record("8x8", `Black: ${"Kamehameha".repeat(20)}`));
    for (const part of [page.getByRole("grid"), game.status, game.button("Hint")]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
    expect((await game.squares("e4").boundingBox())?.width).toBeGreaterThan(36);
    for (const square of ["e4", "d4", "e6", "e4"]) await game.squares(square).tap();
    await expect(game.moves).toHaveText(["e4", "d4", "e6-e4"]);
    expect(await pageWidth()).toBe(360);

    // A board too wide for the screen scrolls by itself.
    await game.visit(record("6x64"));
    await game.squares("bl1").tap();
    await expect(game.moves).toHaveText(["bl1"]);
    expect(await pageWidth()).toBe(360);
  });
});
