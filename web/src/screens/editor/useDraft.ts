// A puzzle that is being drawn or mended: its edits, its doubts, and the solver's verdict on it.

import { useEffect, useRef, useState } from "preact/hooks";
import { pictureReader, referee, solver } from "../../engine/engine";
import type { Choice, Doubt, Draft, DraftView, Edit, PuzzleText, Verdict } from "../../engine/protocol";
import { bytesOf, type EditorScreen } from "../../opening";
import { storeFault } from "../../storage/shelf";
import { useTasks } from "../../tasks";

/** The check waits for a pause in the typing. */
const CHECK_DELAY = 150;

interface State {
  view: DraftView;
  doubts: Doubt[];
  warnings: string[];
  /** What the player has confirmed in the picture, and then done by hand. A new reading keeps both. */
  confirmed: unknown[];
  edits: Edit[];
}

function edited({ puzzle, progress }: Draft, edit: Edit): Promise<DraftView> {
  return referee.call("edit", { puzzle, progress, ...edit });
}

function cellsOf(edit: Edit): number[] {
  if ("cells" in edit) {
    return edit.cells;
  }
  return "cell" in edit ? [edit.cell] : [];
}

function useVerdict(puzzle: PuzzleText | undefined): Verdict | undefined {
  const tasks = useTasks();
  const [checked, setChecked] = useState<{ puzzle: PuzzleText; verdict: Verdict }>();
  useEffect(() => {
    if (puzzle === undefined) {
      return;
    }
    const controller = new AbortController();
    const check = () => solver.call("check", { puzzle }, { signal: controller.signal });
    const timer = setTimeout(() => check().then((verdict) => setChecked({ puzzle, verdict }), tasks.fail), CHECK_DELAY);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [puzzle, tasks]);
  return checked?.puzzle === puzzle ? checked?.verdict : undefined;
}

export function useDraft({ draft, slot, warnings, picture }: EditorScreen) {
  const tasks = useTasks();
  const [states, setStates] = useState<State[]>([]);
  const live = useRef({ states, queue: Promise.resolve() }).current;
  const state = states.at(-1);

  /** Changes wait their turn, and each result is stored. */
  function change(next: (states: State[]) => Promise<State[]>): Promise<void> {
    const done = live.queue.then(async () => {
      const isFirst = live.states.length === 0;
      live.states = await next(live.states);
      const view = live.states.at(-1)?.view;
      if (view && !isFirst) {
        const { board, puzzle, progress } = view;
        const written = slot.write({ title: board.title, kind: board.kind, draft: { puzzle, progress } });
        await written.catch((error) => tasks.fail(`Not saved. ${storeFault(error)}`));
      }
      setStates(live.states);
    });
    live.queue = done.catch(tasks.fail);
    return live.queue;
  }

  function push(next: (state: State) => Promise<State>): Promise<void> {
    return change(async (earlier) => {
      const latest = earlier.at(-1);
      return latest ? [...earlier, await next(latest)] : earlier;
    });
  }

  useEffect(() => {
    const start = { doubts: picture?.doubts ?? [], warnings, confirmed: [], edits: [] };
    void change(async () => [{ ...start, view: await edited(draft, { edit: "none" }) }]);
  }, []);

  function edit(next: Edit): void {
    void push(async (latest) => ({
      ...latest,
      view: await edited(latest.view, next),
      doubts: latest.doubts.filter((doubt) => !doubt.cells.every((cell) => cellsOf(next).includes(cell))),
      edits: [...latest.edits, next],
    }));
  }

  function repair(puzzle: PuzzleText): void {
    void push(async (latest) => ({
      ...latest,
      view: await edited({ ...latest.view, puzzle }, { edit: "none" }),
      doubts: [],
    }));
  }

  /** Reads the picture again with one more detail known, since that may end other doubts or raise new ones. */
  async function reread(latest: State, file: Blob, detail: unknown, signal: AbortSignal): Promise<State> {
    const confirmed = [...latest.confirmed, detail];
    const reading = await pictureReader.call("read_picture", { confirmed }, { file: await bytesOf(file), signal });
    let view = await edited(reading.draft, { edit: "none" });
    for (const byHand of latest.edits) {
      view = await edited(view, byHand);
    }
    return { ...latest, view, confirmed, doubts: reading.doubts, warnings: reading.warnings };
  }

  function choose({ detail }: Choice): void {
    if (picture) {
      tasks.run("Reading the picture again", (signal) =>
        push((latest) => reread(latest, picture.file, detail, signal)),
      );
    }
  }

  function undo(): void {
    void change(async (earlier) => (earlier.length > 1 ? earlier.slice(0, -1) : earlier));
  }

  return { state, verdict: useVerdict(state?.view.puzzle), canUndo: states.length > 1, edit, repair, choose, undo };
}
