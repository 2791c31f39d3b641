// One game's moves, clock and saves.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useListener } from "../../components/useListener";
import { referee } from "../../engine/engine";
import type { GameView, Move } from "../../engine/protocol";
import { type GameScreen, viewOf } from "../../opening";
import { isGame, type KeptGame, storeFault } from "../../storage/shelf";
import { useTasks } from "../../tasks";

const FORKED = "Another tab has changed this game, so yours goes on as a copy. Both are in your list.";

function kept({ save, puzzle, seconds, filled, blanks, is_won, board }: GameView): KeptGame {
  return { title: board.title, kind: board.kind, save, puzzle, seconds, filled, blanks, isWon: is_won };
}

export function useGame({ view: first, slot, isStored }: GameScreen, isPaused: boolean) {
  const tasks = useTasks();
  const [view, setView] = useState(first);
  const [seconds, setSeconds] = useState(first.seconds);
  const [saveFault, setSaveFault] = useState<string>();
  // Moves wait their turn, and each starts from the one before it, whatever has been rendered.
  const live = useRef({ view: first, seconds: first.seconds, queue: Promise.resolve() }).current;

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = live.queue.then(work);
    live.queue = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  }

  function show(next: GameView): void {
    live.view = next;
    setView(next);
  }

  async function store(next: GameView): Promise<void> {
    const id = slot.id;
    try {
      if (await slot.write(kept(next))) {
        tasks.tell(FORKED);
        history.replaceState(history.state === id ? slot.id : history.state, "");
      }
      setSaveFault(undefined);
    } catch (error) {
      setSaveFault(storeFault(error));
    }
  }

  /** Makes a move, and shows it once it is stored. */
  function play(move: Move): Promise<GameView> {
    return inTurn(async () => {
      const next = await referee.call("play", { save: live.view.save, seconds: live.seconds, ...move });
      if (move.move !== "none") {
        await store(next);
      }
      show(next);
      return next;
    });
  }

  /** Takes up what another tab has played meanwhile, unless this one has moves that are not stored. */
  async function catchUp(): Promise<void> {
    const entry = saveFault ? undefined : await slot.changedElsewhere().catch(() => undefined);
    if (entry && isGame(entry)) {
      show(await viewOf(entry.content));
      slot.adopt(entry);
      live.seconds = entry.content.seconds;
    }
  }

  useEffect(() => {
    if (!isStored) {
      void inTurn(() => store(first));
    }
    // The browser may otherwise clear the games when it runs short of room.
    void navigator.storage?.persist();
  }, []);

  useListener(document, "visibilitychange", () => void (document.hidden || inTurn(catchUp).catch(tasks.fail)));

  // A plain effect would leave the clock running for a frame after a pause.
  useLayoutEffect(() => {
    function tick(): void {
      if (!document.hidden) {
        live.seconds += 1;
        setSeconds(live.seconds);
        // The next move reports a store that fails.
        slot.writeClock(live.seconds).catch(() => undefined);
      }
    }
    const timer = isPaused || view.is_won ? undefined : setInterval(tick, 1000);
    return () => clearInterval(timer);
  }, [isPaused, view.is_won, live, slot]);

  return { view, seconds, saveFault, play };
}
