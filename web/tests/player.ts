// What the tests do as a player would.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";

export function projectFile(path: string): string {
  return join(import.meta.dirname, "../..", path);
}

export function puzzleText(name: string): string {
  return readFileSync(projectFile(`puzzles/${name}`), "utf8");
}

/** Its only solution is 4213 1342 2431 3124. */
export const SMALL_KILLER = "abbc\nadec\nddee\nffgg\na=5 b=3 c=5 d=9 e=8 f=4 g=6";

export class Player {
  constructor(
    readonly page: Page,
    private readonly hasTouch: boolean,
  ) {}

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  cell(name: string): Locator {
    return this.page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
  }

  tap(target: Locator): Promise<void> {
    return this.hasTouch ? target.tap() : target.click();
  }

  async press(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) {
      await this.tap(this.button(name));
    }
  }

  async write(cell: string, keys: string): Promise<void> {
    await this.tap(this.cell(cell));
    await this.press(...keys);
  }

  async drag(...cells: string[]): Promise<void> {
    for (const [index, cell] of cells.entries()) {
      await this.cell(cell).hover({ force: true });
      if (index === 0) {
        await this.page.mouse.down();
      }
    }
    await this.page.mouse.up();
  }

  async paste(text: string): Promise<void> {
    await this.press(/^Paste/);
    await this.page.getByRole("textbox").fill(text);
    await this.press("Open");
  }

  /** Pastes a sound puzzle, which goes straight to play. */
  async play(text: string): Promise<void> {
    await this.paste(text);
    await expect(this.button("Hint")).toBeVisible();
  }

  sees(text: string | RegExp): Promise<void> {
    return expect(this.page.getByText(text).filter({ visible: true }).first()).toBeVisible();
  }

  /** What a screen reader says of a cell starts with its name and then this. */
  reads(cell: string, content: string): Promise<void> {
    return expect(this.cell(cell)).toHaveAccessibleName(new RegExp(`^${cell}, ${content}(,|$)`));
  }

  /** Applies one hint after another until the game is won. It uses keys and selectors, which are quicker than roles. */
  async followHints(): Promise<void> {
    const { page } = this;
    const board = () => [...document.querySelectorAll("[role=gridcell]")].map((cell) => cell.ariaLabel).join();
    // A key, unlike a tap, does not wait for the game to open.
    await expect(this.button("Hint")).toBeVisible();
    while ((await page.locator(".won").count()) === 0) {
      const before = await page.evaluate(board);
      await page.keyboard.press("i");
      await page.waitForFunction(
        () => document.querySelector("[aria-label=Hint]") && !document.querySelector("dialog"),
      );
      await page.keyboard.press("Enter");
      await expect.poll(() => page.evaluate(board), { intervals: [10] }).not.toBe(before);
    }
  }

  /** Waits until the service worker has the page. */
  async canGoOffline(): Promise<void> {
    await this.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  }

  /** Checks that the screen has no fault that axe can find, and does not scroll sideways. */
  async isAccessible(): Promise<void> {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run()");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  }
}

/** A player at the home screen. The test fails on any uncaught error, and on any request to another host. */
export const test = base.extend<{ player: Player }>({
  player: async ({ page, context, hasTouch, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      if (!request.url().startsWith(String(baseURL)) && request.url().startsWith("http")) {
        faults.push(request.url());
      }
    });
    await page.goto("./");
    await use(new Player(page, hasTouch));
    expect(faults).toEqual([]);
  },
});
