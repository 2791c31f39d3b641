// Work that the player waits for and may cancel, and the messages that come of it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";

export interface Notice {
  text: string;
  /** A fault stays until it is put away. */
  isFault: boolean;
}

export interface Tasks {
  /** Runs work behind a way to cancel it, and reports its failure. */
  run(doing: string, work: (signal: AbortSignal) => Promise<void>): void;
  tell(text: string): void;
  fail(error: unknown): void;
}

export const TasksContext = createContext<Tasks | undefined>(undefined);

export function useTasks(): Tasks {
  const tasks = useContext(TasksContext);
  if (!tasks) {
    throw new Error("A screen is shown outside the app.");
  }
  return tasks;
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
