// The ways from a file, a text or a stored entry to the screen that shows it.

import { pictureReader, referee, solver } from "./engine/engine";
import type { Corner, Doubt, Draft, GameView, Order, SaveText } from "./engine/protocol";
import { type Entry, isGame, type KeptGame, listEntries, Slot } from "./storage/shelf";

/** Far above any puzzle or photo, and low enough that a phone can hold it. */
const LARGEST_FILE = 64 << 20;

export interface GameScreen {
  name: "game";
  view: GameView;
  slot: Slot;
  /** Whether the slot holds the game already. */
  isStored: boolean;
}

export interface EditorScreen {
  name: "editor";
  draft: Draft;
  slot: Slot;
  warnings: string[];
  picture?: { file: Blob; doubts: Doubt[]; cells: Corner[][] };
  /** Opens the puzzle that follows this one in its file. */
  openNext?: (signal: AbortSignal) => Promise<Screen>;
}

export type Screen = { name: "home" } | GameScreen | EditorScreen;

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > LARGEST_FILE) {
    throw new Error("That file is larger than 64 MB. Choose a picture, or a file with fewer puzzles.");
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** Opens a picture, a saved game or any puzzle that the command reads. Only a sound puzzle goes straight to play. */
export async function openFile(blob: Blob, signal: AbortSignal, number = 0): Promise<Screen> {
  const file = await bytesOf(blob);
  const opened = await solver.call("open", { number }, { file, signal });
  if (opened.opened === "game") {
    return importGame(opened.save);
  }
  if (opened.opened === "picture") {
    const { draft, doubts, cells, warnings } = await pictureReader.call(
      "read_picture",
      { confirmed: [] },
      { file, signal },
    );
    return { name: "editor", draft, slot: new Slot(), warnings, picture: { file: blob, doubts, cells } };
  }
  const { draft, warnings, has_more } = opened;
  const editor: EditorScreen = { name: "editor", draft, slot: new Slot(), warnings };
  if (has_more) {
    return { ...editor, openNext: (nextSignal) => openFile(blob, nextSignal, number + 1) };
  }
  const isSound = warnings.length === 0 && (await solver.call("check", draft, { signal })).status === "unique";
  return isSound ? startGame(draft) : editor;
}

export async function openEntry(entry: Entry): Promise<Screen> {
  const { content } = entry;
  if ("draft" in content) {
    return { name: "editor", draft: content.draft, slot: new Slot(entry), warnings: [] };
  }
  return { name: "game", view: await viewOf(content), slot: new Slot(entry), isStored: true };
}

export function viewOf({ save, seconds }: KeptGame): Promise<GameView> {
  return referee.call("play", { save, seconds, move: "none" });
}

export async function generateGame(order: Order, signal: AbortSignal): Promise<Screen> {
  const seed = Math.floor(Math.random() * 1_000_000);
  const screen = await startGame(await solver.call("generate", { ...order, seed }, { signal }));
  signal.throwIfAborted();
  return screen;
}

export async function openBlank(size: number): Promise<Screen> {
  return { name: "editor", draft: await referee.call("blank", { size }), slot: new Slot(), warnings: [] };
}

/** Takes up an unfinished game of the same puzzle, unless the draft brings digits of its own. A new game takes over the slot. */
export async function startGame({ puzzle, progress }: Draft, slot = new Slot()): Promise<Screen> {
  const view = await referee.call("start", { puzzle, progress });
  const begun = (await storedGames()).find(({ content }) => content.puzzle === view.puzzle && !content.isWon);
  return begun && !view.can_undo ? openEntry(begun) : newGame(view, slot);
}

function newGame(view: GameView, slot: Slot): Screen {
  return { name: "game", view, slot, isStored: false };
}

async function importGame(save: SaveText): Promise<Screen> {
  return newGame(await referee.call("play", { save, seconds: null, move: "none" }), new Slot());
}

/** A store that fails is reported when the game is saved. */
async function storedGames(): Promise<Entry<KeptGame>[]> {
  return (await listEntries().catch((): Entry[] => [])).filter(isGame);
}
