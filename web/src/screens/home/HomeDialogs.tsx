import { useEffect, useState } from "preact/hooks";
import { Choices } from "../../components/Choices";
import { Dialog } from "../../components/Dialog";
import { referee } from "../../engine/engine";
import type { Catalogue } from "../../engine/protocol";
import { generateGame, openBlank, openFile, type Screen } from "../../opening";
import { prefer, preference } from "../../storage/preferences";
import { isCancellation, messageOf, useTasks } from "../../tasks";
import { capitalized } from "../../words";

interface Props {
  enter(screen: Screen): void;
  onClose(): void;
}

const DRAWN_SIZES = [4, 5, 6, 7, 8, 9, 12, 16];

const sizeText = (size: number) => `${size}×${size}`;

/** Opens a screen from a dialog. A failure shows in the dialog, which keeps what was typed or chosen. */
function useOpener(enter: Props["enter"]) {
  const tasks = useTasks();
  const [fault, setFault] = useState<string>();
  function run(doing: string, work: (signal: AbortSignal) => Promise<Screen>): void {
    setFault(undefined);
    tasks.run(doing, (signal) => {
      return work(signal).then(enter, (error) => setFault(isCancellation(error) ? undefined : messageOf(error)));
    });
  }
  const faultLine = (
    <p class="fault-text" role="alert">
      {fault}
    </p>
  );
  return { run, faultLine, fail: (error: unknown) => setFault(messageOf(error)) };
}

export function NewGameDialog({ enter, onClose }: Props) {
  const { run, faultLine, fail } = useOpener(enter);
  const [catalogue, setCatalogue] = useState<Catalogue>();
  const [wanted, setWanted] = useState(preference("order"));
  useEffect(() => void referee.call("catalogue", {}).then(setCatalogue, fail), []);

  const kindOf = (name: string) => catalogue?.kinds.find((kind) => kind.name === name);
  const sizes = kindOf(wanted.kind)?.sizes ?? [];
  const order = { ...wanted, size: sizes.includes(wanted.size) ? wanted.size : 9 };

  function start(): void {
    prefer("order", order);
    run("Making a puzzle", (signal) => generateGame(order, signal));
  }

  return (
    <Dialog title="New puzzle" onClose={onClose}>
      {catalogue && (
        <>
          <Choices
            legend="Kind"
            options={catalogue.kinds.map(({ name }) => name)}
            chosen={order.kind}
            label={(name) => kindOf(name)?.title ?? name}
            onChoose={(kind) => setWanted({ ...order, kind })}
          />
          <Choices
            legend="Size"
            options={sizes}
            chosen={order.size}
            label={sizeText}
            onChoose={(size) => setWanted({ ...order, size })}
          />
          <Choices
            legend="Difficulty"
            options={catalogue.bands}
            chosen={order.band}
            label={capitalized}
            onChoose={(band) => setWanted({ ...order, band })}
          />
        </>
      )}
      {faultLine}
      <button type="button" class="button primary" disabled={!catalogue} onClick={start}>
        Start
      </button>
    </Dialog>
  );
}

export function PasteDialog({ enter, onClose }: Props) {
  const { run, faultLine } = useOpener(enter);
  const [text, setText] = useState("");
  return (
    <Dialog title="Paste a puzzle" onClose={onClose}>
      <textarea
        autofocus
        rows={7}
        spellcheck={false}
        autocapitalize="off"
        aria-label="Puzzle or link"
        placeholder="81 digits and dots, a map of cages with their sums, a SudokuPad link, JSON…"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {faultLine}
      <button
        type="button"
        class="button primary"
        disabled={text.trim() === ""}
        onClick={() => run("Reading the puzzle", (signal) => openFile(new Blob([text]), signal))}
      >
        Open
      </button>
    </Dialog>
  );
}

export function DrawDialog({ enter, onClose }: Props) {
  const { run, faultLine } = useOpener(enter);
  const [size, setSize] = useState(9);
  return (
    <Dialog title="Draw a puzzle" onClose={onClose}>
      <Choices<number> legend="Size" options={DRAWN_SIZES} chosen={size} label={sizeText} onChoose={setSize} />
      {faultLine}
      <button type="button" class="button primary" onClick={() => run("Opening the grid", () => openBlank(size))}>
        Start
      </button>
    </Dialog>
  );
}
