import { gzipSync } from "node:zlib";
import type { Route } from "@playwright/test";
import { expect, test } from "./page.ts";

const MOST_BYTES = 500_000;

test("the board is playable after 500 kB, while the engine and its weights still load", async ({
  game,
  page,
}) => {
  let bytes = 0;
  const heldBack = new Promise<Route>((hold) => {
    void page.route("**/*", async (route) => {
      if (route.request().url().endsWith("/engine.wasm")) {
        hold(route);
        return;
      }
      const response = await route.fetch();
      const compressed = gzipSync(await response.body());
      bytes += compressed.length;
      await route.fulfill({ response });
    });
  });
  await game.visit();
  await game.play("e4");
  await expect(game.moves).toHaveText(["e4"]);
  await expect(game.status).toContainText("The engine is still loading");
  console.log(`playable after ${bytes} bytes with gzip`);
  expect(bytes).toBeLessThanOrEqual(MOST_BYTES);

  await (await heldBack).continue();
  await expect(game.moves).toHaveCount(2);
});

test("an engine that fails to load can be tried again", async ({ game, page }) => {
  await page.route("**/engine.wasm", (route) => route.fulfill({ status: 503 }));
  await game.visit();
  await game.play("e4");
  await expect(game.alert).toContainText("The engine could not be loaded");
  await page.unrouteAll();
  await game.button("Try again").click();
  await expect(game.moves).toHaveCount(2);
});
