import { readFileSync } from "node:fs";
import { type BrowserContext, expect } from "@playwright/test";
import { projectFile, puzzleText, SMALL_KILLER, test } from "./player";

/** Our printed killer as a camera might see it: tilted, dim and a little blurred. */
async function photograph(context: BrowserContext) {
  const print = readFileSync(projectFile("tests/fixtures/printed-killer.png")).toString("base64");
  const page = await context.newPage();
  await page.setViewportSize({ width: 900, height: 1100 });
  const lens =
    "transform: perspective(1600px) rotateX(14deg) rotateZ(-4deg); filter: blur(0.4px) brightness(0.85) sepia(0.3)";
  await page.setContent(`<meta name="viewport" content="width=900"><body style="background: #654; margin: 0">
    <img style="width: 800px; margin: 0 50px; ${lens}" src="data:image/png;base64,${print}">`);
  const buffer = await page.screenshot({ type: "jpeg", quality: 80 });
  await page.close();
  return { name: "photo.jpg", mimeType: "image/jpeg", buffer };
}

test("from a photo to a finished killer, with hints, offline", async ({ player, page, context }) => {
  const photo = await photograph(context);
  const takePhoto = () => page.getByLabel("Take a photo").setInputFiles(photo);
  await player.canGoOffline();
  await context.setOffline(true);
  await takePhoto();
  await player.sees("Go online once");
  await context.setOffline(false);
  await takePhoto();
  await player.sees("Check the reading");

  await context.setOffline(true);
  await page.goto("./");
  await takePhoto();
  await expect(player.button("Enlarge the picture")).toBeVisible();
  await player.isAccessible();
  await player.press(/^Play/);
  await player.followHints();
  await player.sees(/^With \d+ hints/);
});

test("a slip is found, and one tap mends it", async ({ player }) => {
  await player.paste(SMALL_KILLER.replace("d=9", "d=8"));
  await player.sees("No solution");
  await expect(player.button("Play")).toBeDisabled();
  await player.press(/r2c2 is probably 9, not 8/);
  await player.sees("Exactly one solution");
  await player.press("Play");
  await expect(player.cell("r2c2")).toHaveAccessibleName(/totals 9/);
});

test("a sum and a wall are mended by tapping them", async ({ player, page }) => {
  await player.paste("abbc\nadec\nddee\nfggg\na=5 b=3 c=5 d=9 e=8 f=2 g=6");
  await player.sees("No solution");
  await player.press("Edit", "Walls");
  const tapRightOf = async (cell: string) => {
    const { x, y, width, height } = (await player.cell(cell).boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    await page.mouse.click(x + width - 2, y + height / 2);
  };
  await tapRightOf("r4c2");
  await tapRightOf("r4c1");
  await player.press("Cages");
  await player.write("r4c1", "4");
  await player.write("r4c3", "6");
  await player.sees("Exactly one solution");
});

test("cages are drawn by dragging, and the draft outlives the page", async ({ player, page }) => {
  await player.press(/^Draw/);
  await page.getByRole("radio", { name: "4×4" }).check();
  await player.press("Start");
  const cages = {
    "r1c1 r2c1": "5",
    "r1c2 r1c3": "3",
    "r1c4 r2c4": "5",
    "r2c2 r3c2 r3c1": "9",
    "r2c3 r3c3 r3c4": "8",
    "r4c1 r4c2": "4",
    "r4c3 r4c4": "6",
  };
  for (const [cells, sum] of Object.entries(cages)) {
    await player.drag(...cells.split(" "));
    await player.press(sum);
  }
  await expect(player.cell("r4c4")).toHaveAccessibleName(/totals 6/);
  await player.isAccessible();
  await page.reload();
  await player.sees("Exactly one solution");
  await player.press("Play", "Hint");
  await player.press("Home");
  await expect(page.getByRole("listitem")).toHaveCount(1);
});

test("a dropped file opens, and so does pasted text", async ({ player, page }) => {
  const transfer = (kind: string, text: string) =>
    page.evaluate(
      ([name, content = ""]) => {
        const data = new DataTransfer();
        if (name === "drop") {
          data.items.add(new File([content], "puzzle.txt"));
          dispatchEvent(new DragEvent("drop", { dataTransfer: data }));
        } else {
          data.setData("text/plain", content);
          dispatchEvent(new ClipboardEvent("paste", { clipboardData: data }));
        }
      },
      [kind, text],
    );
  await player.sees("Take a photo");
  await transfer("drop", puzzleText("sudoku.txt"));
  await player.reads("r1c1", "given 7");
  await transfer("paste", SMALL_KILLER);
  await player.sees("Killer Sudoku 4×4");
});

test("text that is no puzzle gets a message, and stays to be mended", async ({ player, page }) => {
  await player.paste("12345");
  await expect(page.getByRole("dialog").getByRole("alert")).not.toBeEmpty();
  await expect(page.getByRole("textbox")).toHaveValue("12345");
});

test("a link shares the puzzle, whose title stays text there and in print", async ({ player, page }) => {
  const label = "<img src=x><b>Mine</b> &amp;";
  await player.play(JSON.stringify({ ...JSON.parse(puzzleText("killer-4x4.json")), label }));
  await player.press("Menu", "Share a link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(label);
  await player.press("Menu", "Print");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".printout text").first()).toHaveText(label);
  await expect(page.getByRole("grid")).toBeHidden();
  await expect(page.locator("main img")).toHaveCount(0);
});
