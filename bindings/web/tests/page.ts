/** The page as a user finds things on it: by roles and labels. */

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** Every test also fails on an exception that the page does not catch. */
export const test = base.extend<{ game: GamePage }>({
  game: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(new GamePage(page));
    expect(errors).toEqual([]);
  },
});

export function record(size: string, ...lines: string[]): string {
  return ["Konane record 1", `Size: ${size}`, "Rules: standard", ...lines].join("\n");
}

export class GamePage {
  readonly status: Locator;
  readonly alert: Locator;
  readonly moves: Locator;

  constructor(readonly page: Page) {
    this.status = page.getByRole("status");
    this.alert = page.getByRole("alert").filter({ hasText: /./ });
    this.moves = page.getByRole("region", { name: "Moves" }).getByRole("list").getByRole("button");
  }

  /** Opens the page, with a link to `game` if there is one. */
  async visit(game?: string): Promise<void> {
    await this.page.goto(game === undefined ? "/" : `/#game=${encodeURIComponent(game)}`);
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name });
  }

  /** The squares whose labels match, such as `e4` or `can jump`. */
  squares(label: string): Locator {
    return this.page.getByRole("gridcell", { name: new RegExp(`\\b${label}\\b`) });
  }

  async play(...moves: string[]): Promise<void> {
    for (const square of moves.flatMap((move) => move.split("-"))) await this.squares(square).click();
  }

  /** Checks the stones that are drawn, written as the rows of a position. */
  async expectStones(rows: string): Promise<void> {
    const read = (grid: Element) => {
      const letter = (cell: Element) =>
        ["x", "o"].find((side) => cell.querySelector(`.stone.${side}`)) ?? ".";
      return [...grid.children].map((row) => [...row.children].map(letter).join("")).join("/");
    };
    await expect.poll(() => this.page.getByRole("grid").evaluate(read)).toBe(rows);
  }

  async chooseFile(name: string, content: string | Buffer): Promise<void> {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.getByLabel("A record, a move list or a board").setInputFiles(file);
  }

  /** The text of the file that the button saves. */
  async download(button: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFile(await download.path(), "utf8");
  }
}
