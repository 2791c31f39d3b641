// Turns touches and keys into edits.

import { useRef, useState } from "preact/hooks";
import type { Touch } from "../../components/Board";
import type { BoardView, Edit } from "../../engine/protocol";

export type Pen = "cages" | "digits" | "walls";

export const ADVICE: Record<Pen, string> = {
  cages: "Drag to draw a cage, or tap one. Then type its sum.",
  digits: "Tap a cell, then choose its digit.",
  walls: "Tap between two cells to build or remove a wall.",
};

/** The two cells on either side of the inner wall that is nearest to a touch. */
function wallNear({ cell, x, y }: Touch, size: number): [number, number] {
  const [right, down] = [x % 1, y % 1];
  const walls = [
    { other: cell - 1, distance: x < 1 ? 1 : right },
    { other: cell + 1, distance: x >= size - 1 ? 1 : 1 - right },
    { other: cell - size, distance: y < 1 ? 1 : down },
    { other: cell + size, distance: y >= size - 1 ? 1 : 1 - down },
  ];
  return [cell, walls.reduce((best, wall) => (wall.distance < best.distance ? wall : best)).other];
}

export function usePen(board: BoardView, edit: (edit: Edit) => void) {
  const hasOnlyGivens = board.cages.length === 0 && board.cells.some(({ digit }) => digit > 0);
  const [pen, setPen] = useState<Pen>(hasOnlyGivens ? "digits" : "cages");
  const [selection, setSelection] = useState<number[]>([]);
  // The figures of the sum that is being typed, and whether the selection has been made a cage.
  const typing = useRef({ figures: "", isCaged: false });
  const cell = selection.at(-1);
  const cage = board.cages[board.cells[cell ?? -1]?.cage ?? -1];

  function select(cells: number[]): void {
    typing.current = { figures: "", isCaged: false };
    setSelection(cells);
  }

  function enclose(cells: number[]): void {
    if (pen === "cages" && cells.length > 1 && !typing.current.isCaged) {
      typing.current.isCaged = true;
      edit({ edit: "cage", cells });
    }
  }

  function release(cells: number[], start: Touch): void {
    if (pen === "walls") {
      edit({ edit: "wall", cells: wallNear(start, board.size) });
      select([]);
    } else {
      enclose(cells);
    }
  }

  /** With the keyboard, two selected cells name a wall. */
  function confirm(): void {
    const [first, second] = selection;
    if (pen === "walls" && first !== undefined && second !== undefined) {
      edit({ edit: "wall", cells: [first, second] });
    } else {
      enclose(selection);
    }
  }

  /** A figure of a sum, or a digit. One figure too many starts the sum again. */
  function type(value: number): void {
    if (cell !== undefined && pen === "digits") {
      edit({ edit: "given", cell, digit: value });
    } else if (cell !== undefined && pen === "cages") {
      enclose(selection);
      const longest = cage?.operator ? 6 : String((board.size * (board.size + 1)) / 2).length;
      const { figures } = typing.current;
      typing.current.figures = (figures.length < longest ? figures : "") + value;
      edit({ edit: "sum", cell, sum: Number(typing.current.figures) || null });
    }
  }

  /** Erases a digit, or a sum, or a cage that has no sum. */
  function erase(): void {
    typing.current = { figures: "", isCaged: false };
    if (cell !== undefined && pen === "digits") {
      edit({ edit: "given", cell, digit: 0 });
    } else if (cell !== undefined && cage) {
      edit(cage.value === null ? { edit: "uncage", cell } : { edit: "sum", cell, sum: null });
    }
  }

  return { pen, setPen, selection, cage, select, release, confirm, type, erase };
}
