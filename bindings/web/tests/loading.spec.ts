import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./page.ts";

const MOST_BYTES = 500_000;
const FOLDER = "/games/konane/";

test("in a folder of a plain host, the board is playable after 500 kB, while the engine loads", async ({
  game,
  page,
}) => {
  let bytes = 0;
  let sendEngine: () => void = () => undefined;
  const mayEngineLoad = new Promise<void>((resolve) => (sendEngine = resolve));
  await page.route("**/*", async (route) => {
    const path = new URL(route.request().url()).pathname;
    expect(path).toContain(FOLDER);
    const file = `dist/${path.slice(FOLDER.length) || "index.html"}`;
    if (file === "dist/engine.wasm") await mayEngineLoad;
    else bytes += gzipSync(readFileSync(file)).length;
    await route.fulfill({ path: file, ...(file.endsWith(".wasm") && { contentType: "text/plain" }) });
  });
  await page.goto(FOLDER);
  await game.play("e4");
  await expect(game.moves).toHaveText(["e4"]);
  await expect(game.status).toContainText("The engine is still loading");
  console.log(`playable after ${bytes} bytes with gzip`);
  expect(bytes).toBeLessThanOrEqual(MOST_BYTES);

  sendEngine();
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
