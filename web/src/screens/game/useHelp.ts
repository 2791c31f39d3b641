// The help that covers the board: a hint, or a step of the whole explanation.

import { useRef, useState } from "preact/hooks";
import { solver } from "../../engine/engine";
import type { GameView, Hint, Move, SaveText, StepView } from "../../engine/protocol";
import { useTasks } from "../../tasks";

type Help = { hint: Hint; level: number } | { step: StepView; number: number; save: SaveText };

export function useHelp(play: (move: Move) => Promise<GameView>) {
  const tasks = useTasks();
  const [help, setHelp] = useState<Help>();
  // Counts the changes, so that help for an earlier position or step is never shown.
  const epoch = useRef(0);

  function close(): void {
    epoch.current += 1;
    setHelp(undefined);
  }

  async function show(found: Promise<Help>): Promise<void> {
    const asked = ++epoch.current;
    const next = await found;
    if (asked === epoch.current) {
      setHelp(next);
    }
  }

  async function findHint(signal: AbortSignal): Promise<Help> {
    const { save } = await play({ move: "count_hint" });
    return { hint: await solver.call("hint", { save }, { signal }), level: 0 };
  }

  async function findFirstStep(signal: AbortSignal): Promise<Help> {
    const { save } = await play({ move: "count_hint" });
    return { step: await solver.call("step", { save, number: 0 }, { signal }), number: 0, save };
  }

  /** Asks for a hint, or for more of the one that shows. */
  function hint(): void {
    if (help && "hint" in help) {
      setHelp({ ...help, level: Math.min(help.level + 1, help.hint.levels.length - 1) });
    } else {
      tasks.run("Looking for a hint", (signal) => show(findHint(signal)));
    }
  }

  function explain(): void {
    tasks.run("Working out the steps", (signal) => show(findFirstStep(signal)));
  }

  function goToStep(number: number): void {
    if (help && "step" in help && number >= 0 && number < help.step.count) {
      const { save } = help;
      show(solver.call("step", { save, number }).then((step) => ({ step, number, save }))).catch(tasks.fail);
    }
  }

  const illustration = help && ("hint" in help ? help.hint.levels[help.level]?.svg : help.step.svg);
  return { help, illustration, hint, explain, goToStep, close };
}
