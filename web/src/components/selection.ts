// The selected cells. The last one is the cursor.

import type { BoardView } from "../engine/protocol";

const STEPS: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function extended(selection: number[], cell: number): number[] {
  return [...selection.filter((other) => other !== cell), cell];
}

/** The selection after an arrow key, which extends it with Shift; `undefined` for any other key. */
export function stepped(selection: number[], event: KeyboardEvent, size: number): number[] | undefined {
  const step = STEPS[event.key];
  const cursor = selection.at(-1);
  if (!step) {
    return undefined;
  }
  if (cursor === undefined) {
    return [0];
  }
  const row = (Math.floor(cursor / size) + step[0] + size) % size;
  const column = ((cursor % size) + step[1] + size) % size;
  return extended(event.shiftKey ? selection : [], row * size + column);
}

/** The digit that a key stands for, or 0. Digits from 10 are capitals, so that small letters stay free for commands. */
export function digitOf(event: KeyboardEvent, board: BoardView): number {
  const symbol = /^Digit([1-9])$/.exec(event.code)?.[1] ?? event.key;
  return symbol.length === 1 ? board.symbols.indexOf(symbol) + 1 : 0;
}
