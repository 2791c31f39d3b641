import { Delete } from "lucide-preact";

interface Props {
  /** What each key shows. */
  symbols: string;
  /** How many of each digit are still to be placed. */
  left?: number[];
  isForNotes?: boolean;
  onKey(index: number): void;
  onErase(): void;
}

/** With more keys than this, none has room for its count. */
const MOST_COUNTED = 12;

export function Keypad({ symbols, left, isForNotes, onKey, onErase }: Props) {
  const keys = symbols.length + 1;
  const rows = keys > 18 ? 3 : keys > 7 ? 2 : 1;
  return (
    <fieldset
      class="keypad"
      data-notes={isForNotes}
      style={{ "--columns": Math.ceil(keys / rows) }}
      aria-label="Keypad"
    >
      {[...symbols].map((symbol, index) => (
        <button type="button" key={symbol} data-done={left?.[index] === 0} onClick={() => onKey(index)}>
          {symbol}
          {left && symbols.length <= MOST_COUNTED && <small aria-hidden="true">{left[index] || ""}</small>}
        </button>
      ))}
      <button type="button" class="erase" aria-label="Erase" onClick={onErase}>
        <Delete />
      </button>
    </fieldset>
  );
}
