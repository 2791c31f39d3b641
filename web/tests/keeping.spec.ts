import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { Player, projectFile, SMALL_KILLER, test } from "./player";

test("a game is as it was on a later visit, offline", async ({ player, page, context }) => {
  await player.play(SMALL_KILLER);
  await player.write("r1c1", "4");
  await player.reads("r1c1", "4");
  await player.canGoOffline();
  await context.setOffline(true);
  await page.goto("about:blank");
  await page.goto("./");
  await player.press(/Killer Sudoku 4×4/);
  await player.reads("r1c1", "4");
  await player.press("Undo");
  await player.reads("r1c1", "empty");
});

test("two tabs never overwrite each other", async ({ player, page, context, hasTouch }) => {
  await player.play(SMALL_KILLER);
  const other = new Player(await context.newPage(), hasTouch);
  await other.page.goto("./");
  await other.press(/Killer Sudoku 4×4/);
  await other.write("r4c4", "4");
  await other.reads("r4c4", "4");
  await player.write("r1c1", "4");
  await player.sees("goes on as a copy");
  await page.goto("about:blank");
  await page.goto("./");
  await expect(page.getByRole("listitem")).toHaveCount(2);
  await other.page.reload();
  await other.reads("r4c4", "4");
  await other.reads("r1c1", "empty");
});

test("the saves of earlier releases are imported, and exported again", async ({ player, page }) => {
  for (const version of [1, 2]) {
    const path = projectFile(`tests/fixtures/save-v${version}.json`);
    await page.getByLabel("Open a file").setInputFiles(path);
    const download = page.waitForEvent("download");
    await player.press("Menu", "Export the game");
    const exported = JSON.parse(readFileSync(await (await download).path(), "utf8"));
    const original = JSON.parse(readFileSync(path, "utf8"));
    expect([exported.version, exported.moves]).toEqual([version, original.moves]);
    await player.press("Home");
  }
  await expect(page.getByRole("listitem")).toHaveCount(2);
  await player.tap(player.button("Delete").first());
  await player.press("Delete for good");
  await expect(page.getByRole("listitem")).toHaveCount(1);
});

for (const [method, error, advice] of [
  ["put", "QuotaExceededError", "no room left"],
  ["get", "SecurityError", "does not let the page store"],
] as const) {
  test(`a store that fails with ${error} is reported, and play goes on`, async ({ player, page }) => {
    await page.evaluate(
      ([name, kind]) => {
        IDBObjectStore.prototype[name] = () => {
          throw new DOMException("", kind);
        };
      },
      [method, error] as const,
    );
    await player.play(SMALL_KILLER);
    await player.sees(advice);
    await player.write("r1c1", "4");
    const download = page.waitForEvent("download");
    await player.press("Export");
    expect(readFileSync(await (await download).path(), "utf8")).toContain('"digit":4');
  });
}

test("the page can be installed, and its first load is under 1.5 MB without the picture reader", async ({
  player,
  page,
  context,
}) => {
  await player.canGoOffline();
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  const cached = await page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return stores.flat().map(({ url }) => url);
  });
  expect(cached.filter((url) => url.includes(".wasm"))).toEqual([expect.stringContaining("engine_bg")]);
  const files = readdirSync(projectFile("web/dist"), { recursive: true, withFileTypes: true });
  const loaded = files.filter((file) => file.isFile() && !file.name.startsWith("picture_bg"));
  const sizes = loaded.map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_500_000);
});
