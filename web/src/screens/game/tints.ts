import type { Tint } from "../../components/Board";
import type { GameView } from "../../engine/protocol";

/** Why each cell stands out. `wrong` holds the cells that a check has found wrong. */
export function tintsOf({ board, clashes }: GameView, selection: number[], wrong: number[]): Map<number, Tint> {
  const tints = new Map<number, Tint>();
  const paint = (cells: number[], tint: Tint) => {
    for (const cell of cells) {
      tints.set(cell, tint);
    }
  };
  const [only] = selection.length === 1 ? selection : [];
  const selected = only === undefined ? undefined : board.cells[only];
  if (only !== undefined && selected) {
    paint(board.houses.filter((house) => house.includes(only)).flat(), "peer");
    paint(board.cages[selected.cage ?? -1]?.cells ?? [], "cage");
    const same = board.cells.flatMap(({ digit }, cell) => (digit > 0 && digit === selected.digit ? [cell] : []));
    paint(same, "same");
  }
  paint([...clashes.flatMap((clash) => clash.cells), ...wrong], "fault");
  return tints;
}
