// The library's drawing, under a grid of cells that takes touches and speaks to a screen reader.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { BoardView, CellView } from "../engine/protocol";
import { Drawing } from "./Drawing";
import { extended } from "./selection";

export type Tint = "peer" | "cage" | "same" | "doubt" | "fault";

/** A touch at a place on the grid, measured in cells from its top left. */
export interface Touch {
  cell: number;
  x: number;
  y: number;
}

interface Props {
  board: BoardView;
  /** A drawing to show in place of the board's own, for a text that names cells. */
  illustration?: string | undefined;
  selection: number[];
  tint(cell: number): Tint | undefined;
  onSelect(selection: number[]): void;
  /** The finger has left the board. */
  onRelease?(selection: number[], start: Touch): void;
  children?: ComponentChildren;
}

/** A drag takes a cell only this near to its middle, so that it can run diagonally. */
const DRAG_REACH = 0.46;

function describe({ name, digit, is_given, notes, clues }: CellView, symbols: string, tint: Tint | undefined): string {
  const symbol = (value: number) => symbols.charAt(value - 1);
  const blank = notes.length > 0 ? `notes ${notes.map(symbol).join(" ")}` : "empty";
  const content = digit > 0 ? `${is_given ? "given " : ""}${symbol(digit)}` : blank;
  const warning = { fault: ["wrong"], doubt: ["in doubt"] }[tint as string] ?? [];
  return [name, content, ...warning, ...clues].join(", ");
}

export function Board({ board, illustration, selection, tint, onSelect, onRelease, children }: Props) {
  const { size } = board;
  const grid = useRef<HTMLDivElement>(null);
  const drag = useRef<{ start: Touch; cells: number[] } | undefined>(undefined);
  const cursor = selection.at(-1) ?? 0;
  const lanes = [...Array(size).keys()];

  useLayoutEffect(() => {
    if (selection.length > 0 && !document.querySelector("dialog[open]")) {
      grid.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    }
  }, [selection]);

  function touchOf(event: PointerEvent): Touch | undefined {
    const box = grid.current?.getBoundingClientRect();
    const x = box ? ((event.clientX - box.left) / box.width) * size : -1;
    const y = box ? ((event.clientY - box.top) / box.height) * size : -1;
    const isInside = Math.min(x, y) >= 0 && Math.max(x, y) < size;
    return isInside ? { cell: Math.floor(y) * size + Math.floor(x), x, y } : undefined;
  }

  function press(event: PointerEvent): void {
    const start = touchOf(event);
    if (start && event.isPrimary && event.button === 0) {
      const isAdding = event.shiftKey || event.ctrlKey || event.metaKey;
      drag.current = { start, cells: extended(isAdding ? selection : [], start.cell) };
      grid.current?.setPointerCapture(event.pointerId);
      onSelect(drag.current.cells);
    }
  }

  function move(event: PointerEvent): void {
    const touch = touchOf(event);
    if (drag.current && touch && event.isPrimary && touch.cell !== drag.current.cells.at(-1)) {
      if (Math.hypot((touch.x % 1) - 0.5, (touch.y % 1) - 0.5) < DRAG_REACH) {
        drag.current.cells = extended(drag.current.cells, touch.cell);
        onSelect(drag.current.cells);
      }
    }
  }

  function release(): void {
    if (drag.current) {
      onRelease?.(drag.current.cells, drag.current.start);
    }
    drag.current = undefined;
  }

  return (
    <div class="board" data-illustrated={!!illustration} style={{ "--size": size, "--margin": board.margin }}>
      {["rows", "columns"].map((axis) => (
        <div key={axis} class={`axis ${axis}`} aria-hidden="true">
          {lanes.map((lane) => (
            <span key={lane}>{lane + 1}</span>
          ))}
        </div>
      ))}
      <Drawing svg={illustration ?? board.svg} />
      <div
        ref={grid}
        class="cells"
        role="grid"
        aria-label={board.title}
        aria-multiselectable="true"
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={() => {
          drag.current = undefined;
        }}
      >
        {lanes.map((row) => (
          <div key={row} role="row">
            {board.cells.slice(row * size, (row + 1) * size).map((view, column) => {
              const cell = row * size + column;
              return (
                <div
                  key={view.name}
                  role="gridcell"
                  tabIndex={cell === cursor ? 0 : -1}
                  aria-label={describe(view, board.symbols, tint(cell))}
                  aria-selected={selection.includes(cell)}
                  data-tint={tint(cell)}
                  // Focus that comes from a screen reader or the Tab key brings the selection with it.
                  onFocus={() => drag.current || selection.includes(cell) || onSelect([cell])}
                />
              );
            })}
          </div>
        ))}
      </div>
      {children}
    </div>
  );
}
