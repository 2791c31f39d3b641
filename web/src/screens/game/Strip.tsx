// What is under the board: a clash, or else the selected cage's combinations, or the selected cell's clues.

import type { GameView } from "../../engine/protocol";
import { capitalized, counted } from "../../words";

interface Props {
  view: GameView;
  selection: number[];
  onCrossOut(cage: number, digits: number[]): void;
}

export function Strip({ view, selection, onCrossOut }: Props) {
  const { board, help, clashes } = view;
  const cursor = selection.at(-1) ?? -1;
  const cell = board.cells[cursor];
  const clash = clashes.find(({ cells }) => cells.includes(cursor));
  const cage = cell?.cage ?? -1;
  const sums = help[cage];

  function content() {
    if (clash) {
      return <p class="fault-text">{capitalized(clash.text)}.</p>;
    }
    if (!sums || sums.blanks === 0) {
      const advice = "Select a cell, or drag over several, then choose a digit.";
      return <p>{cell ? cell.clues.join(" ") : advice}</p>;
    }
    return (
      <>
        <p class="sum">
          <b>{sums.remainder}</b> in {counted(sums.blanks, "cell")}
        </p>
        <fieldset class="combinations" aria-label="Combinations to cross out">
          {sums.combinations.map(({ digits, is_crossed_out }) => (
            <button
              type="button"
              key={digits.join()}
              aria-pressed={is_crossed_out}
              onClick={() => onCrossOut(cage, digits)}
            >
              {digits.map((digit) => board.symbols.charAt(digit - 1)).join("")}
            </button>
          ))}
          {sums.combinations.length === 0 && <p class="fault-text">No combination fits.</p>}
        </fieldset>
      </>
    );
  }

  return (
    <div class="strip">
      {content()}
      <p class="spoken" role="status">
        {clash?.text}
      </p>
    </div>
  );
}
