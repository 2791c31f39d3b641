// The games and drafts on this device. Every write checks that no other tab has been there first.

import { type DBSchema, openDB } from "idb";
import type { Draft, PuzzleText, SaveText } from "../engine/protocol";

interface Described {
  title: string;
  kind: string;
}

export interface KeptGame extends Described {
  save: SaveText;
  puzzle: PuzzleText;
  /** The clock, which runs on between saves. */
  seconds: number;
  filled: number;
  blanks: number;
  isWon: boolean;
}

export interface KeptDraft extends Described {
  draft: Draft;
}

export type Content = KeptGame | KeptDraft;

export interface Entry<T extends Content = Content> {
  id: string;
  /** Counts the writes, so that a tab can tell whether the entry is still as it left it. */
  revision: number;
  modified: number;
  content: T;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
}

let opened: ReturnType<typeof openDB<Schema>> | undefined;

async function database() {
  opened ??= openDB<Schema>("sumoku", 1, {
    upgrade: (created) => void created.createObjectStore("entries", { keyPath: "id" }),
    terminated: () => {
      opened = undefined;
    },
  });
  return opened;
}

export function isGame(entry: Entry): entry is Entry<KeptGame> {
  return "save" in entry.content;
}

/** The latest first. */
export async function listEntries(): Promise<Entry[]> {
  const entries = await (await database()).getAll("entries");
  return entries.sort((first, second) => second.modified - first.modified);
}

export async function findEntry(id: string): Promise<Entry | undefined> {
  return (await database()).get("entries", id);
}

/** What to tell the player when the store fails. */
export function storeFault(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull
    ? "This device has no room left for games. Free some space, or export your game to keep it."
    : "This browser does not let the page store games. Allow site data, or export your game to keep it.";
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** The place of one game or draft, as this tab last saw it. */
export class Slot {
  id: string;
  #revision: number;

  constructor(entry?: Entry) {
    this.id = entry?.id ?? newId();
    this.#revision = entry?.revision ?? 0;
  }

  /** Stores the content. If another tab has changed the entry, this one moves to a copy, and the result is `true`. */
  async write(content: Content): Promise<boolean> {
    const transaction = (await database()).transaction("entries", "readwrite");
    const stored = await transaction.store.get(this.id);
    const isForked = stored !== undefined && stored.revision !== this.#revision;
    const entry = { id: isForked ? newId() : this.id, revision: this.#revision + 1, modified: Date.now(), content };
    const before = { id: this.id, revision: this.#revision };
    // The next write may begin as soon as this one commits, before any code after the wait has run.
    this.#become(entry);
    try {
      await Promise.all([transaction.done, (async () => transaction.store.put(entry))()]);
    } catch (error) {
      this.#become(before);
      throw error;
    }
    return isForked;
  }

  /** Stores only the clock. That is no change to the game, so it makes no other tab move to a copy. */
  async writeClock(seconds: number): Promise<void> {
    const transaction = (await database()).transaction("entries", "readwrite");
    const stored = await transaction.store.get(this.id);
    if (stored?.revision === this.#revision && isGame(stored) && stored.content.seconds < seconds) {
      const entry = { ...stored, content: { ...stored.content, seconds } };
      await Promise.all([transaction.done, (async () => transaction.store.put(entry))()]);
    }
  }

  /** The entry, if another tab has changed it. */
  async changedElsewhere(): Promise<Entry | undefined> {
    const stored = await findEntry(this.id);
    return stored?.revision === this.#revision ? undefined : stored;
  }

  /** Goes on from what another tab has stored. */
  adopt(entry: Entry): void {
    this.#become(entry);
  }

  /** Deletes the entry, unless another tab has changed it. */
  async clear(): Promise<void> {
    const transaction = (await database()).transaction("entries", "readwrite");
    const stored = await transaction.store.get(this.id);
    if (stored?.revision === this.#revision) {
      await Promise.all([transaction.done, transaction.store.delete(this.id)]);
    }
  }

  #become({ id, revision }: { id: string; revision: number }): void {
    this.id = id;
    this.#revision = revision;
  }
}
