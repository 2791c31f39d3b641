import { expect } from "@playwright/test";
import { puzzleText, SMALL_KILLER, test } from "./player";

test("a new killer fits the screen, with legible sums", async ({ player, page }) => {
  await player.isAccessible();
  await player.press(/^New puzzle/, "Start");
  await player.sees("Killer Sudoku 9×9");
  for (const part of [page.getByRole("grid"), page.getByRole("group", { name: "Keypad" })]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
  const sizes = await page
    .locator(".board text")
    .evaluateAll((texts) =>
      texts.map(
        (text) =>
          Number.parseFloat(getComputedStyle(text).fontSize) * ((text as SVGTextElement).getScreenCTM()?.a ?? 0),
      ),
    );
  expect(sizes.length).toBeGreaterThan(20);
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(10);
  await player.isAccessible();
});

test("digits, notes, clashes, combinations and undo, by touch", async ({ player }) => {
  await player.play(SMALL_KILLER);
  await player.drag("r1c1", "r1c2", "r1c3");
  await player.press("4");
  await player.reads("r1c3", "notes 4");
  await player.write("r1c1", "4");
  await player.reads("r1c3", "empty");
  await player.write("r4c1", "4");
  await player.sees("Column 1 has 4 twice");
  await player.reads("r1c1", "4, wrong");
  await player.press("Undo", "Undo");
  await player.reads("r1c1", "notes 4");
  await player.press("Redo", "Auto-notes");
  await player.reads("r2c1", "notes 1");
  await player.press("Undo", "Undo");
  await player.tap(player.cell("r2c4"));
  await player.press("14");
  await expect(player.button("14")).toHaveAttribute("aria-pressed", "true");
  await player.reads("r2c4", "notes 2 3");
});

test("a whole game by keyboard alone", async ({ player, page }) => {
  await player.play(SMALL_KILLER);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Shift+Digit3");
  await player.reads("r1c1", "notes 3");
  for (const row of ["4213", "1342", "2431", "3124"]) {
    for (const digit of row) {
      await page.keyboard.press(digit);
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("ArrowDown");
  }
  await player.sees("Without a hint");
});

test("a hint tells more each time, and finds a wrong digit first", async ({ player, page }) => {
  await player.play(SMALL_KILLER);
  await player.write("r1c1", "2");
  await player.press("Menu", "Check my digits");
  await player.reads("r1c1", "2, wrong");
  await player.press("Hint");
  await player.sees("One of your digits is wrong");
  await player.press("Apply");
  await player.reads("r1c1", "empty");
  await player.press("Hint");
  await player.sees(/^Look at/);
  const first = await page.locator(".board .drawing").innerHTML();
  await player.press("Tell me more", "Tell me more", "Tell me more");
  await player.sees("Hint 4 of 4");
  expect(await page.locator(".board .drawing").innerHTML()).not.toBe(first);
  await player.isAccessible();
});

test("the explanation can be stepped through, and leaves the game as it was", async ({ player, page }) => {
  await player.play(puzzleText("killer-6x6.json"));
  await player.press("Menu", "Explain every step", "Next step");
  await player.sees(/^2 of \d+$/);
  await page.getByRole("slider").press("End");
  await player.sees("Solved.");
  await player.press("Close the explanation");
  await player.reads("r1c1", "empty");
});

test("a pause hides the board and stops the clock", async ({ player, page }) => {
  await player.play(SMALL_KILLER);
  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  await player.press("Pause");
  await expect(page.locator(".board .drawing")).toBeHidden();
  const stopped = await page.getByRole("timer").innerText();
  await page.waitForTimeout(1500);
  expect(await page.getByRole("timer").innerText()).toBe(stopped);
  await player.press("Resume");
  await expect(page.getByRole("timer")).not.toHaveText(stopped);
});

test("a variant's clues are drawn and spoken", async ({ player, page }) => {
  const constraints = [{ type: "thermo", cells: ["r1c3", "r1c2", "r1c1"] }];
  await player.play(JSON.stringify({ ...JSON.parse(puzzleText("killer-4x4.json")), constraints }));
  await expect(player.cell("r1c2")).toHaveAccessibleName(/thermometer from r1c3/);
  await expect(page.locator('.board g[stroke-linecap="round"]').first()).toBeAttached();
});

/** A 16x16 with cages of four cells and no givens, which takes seconds to check. */
function slowSumoku(): string {
  const halves = [...Array(8).keys()];
  const digit = (x: number, y: number) => (((x + 5 * y) * 7) % 16) + 1;
  const cage = (band: number, step: number) =>
    [0, 1, 2, 3].map((place) => ({ x: 2 * band + (place >> 1), y: (2 * step + band + (place % 2)) % 16 }));
  const boxes = halves.flatMap((band) => halves.map((step) => cage(band, step)));
  const sums = boxes.map((cells) => cells.reduce((sum, { x, y }) => sum + digit(x, y), 0));
  return JSON.stringify({ N: 16, rules: "sumoku", boxes, sums });
}

test("long work can be cancelled, and the page goes on", async ({ player }) => {
  await player.paste(slowSumoku());
  await player.press("Cancel", "Close");
  await player.play(SMALL_KILLER);
});
