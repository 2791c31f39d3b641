import { EllipsisVertical, Lightbulb, Pause, Pencil, Play, Redo2, Trophy, Undo2, WandSparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import { Board } from "../../components/Board";
import { IconButton, Tool } from "../../components/buttons";
import { type Command, commandOf } from "../../components/commands";
import { Keypad } from "../../components/Keypad";
import { digitOf, stepped } from "../../components/selection";
import { TopBar } from "../../components/TopBar";
import { useKeys } from "../../components/useListener";
import { solver } from "../../engine/engine";
import type { GameView, Move } from "../../engine/protocol";
import type { GameScreen, Screen } from "../../opening";
import { Slot } from "../../storage/shelf";
import { messageOf, useTasks } from "../../tasks";
import { clockText, counted } from "../../words";
import { Rules } from "./GameDialogs";
import { GameMenu } from "./GameMenu";
import { HintCard } from "./HintCard";
import { StepCard } from "./StepCard";
import { Strip } from "./Strip";
import { exportGame } from "./sharing";
import { tintsOf } from "./tints";
import { useGame } from "./useGame";
import { useHelp } from "./useHelp";

export function Game({ screen, enter }: { screen: GameScreen; enter(screen: Screen): void }) {
  const tasks = useTasks();
  const [isPaused, setPaused] = useState(false);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const [writesNotes, setWritesNotes] = useState(false);
  const [selection, setSelection] = useState<number[]>([]);
  const [wrong, setWrong] = useState<number[]>([]);
  const { view, seconds, saveFault, play } = useGame(screen, isPaused);
  const { help, illustration, hint, explain, goToStep, close } = useHelp(play);
  const { board } = view;

  function move(next: Move, then?: (view: GameView) => void): void {
    close();
    setWrong([]);
    play(next).then(then, (refusal) => tasks.tell(messageOf(refusal)));
  }

  function followMove({ latest_cell }: GameView): void {
    setSelection(latest_cell === null ? [] : [latest_cell]);
  }

  /** A digit can stand in only one of several cells, so for several it is a note. */
  function write(digit: number, isNote: boolean): void {
    if (selection.length === 0) {
      tasks.tell("Select a cell first.");
    } else {
      move({ move: isNote || selection.length > 1 ? "note" : "enter", cells: selection, digit });
    }
  }

  function check(): void {
    tasks.run("Checking your digits", async (signal) => {
      const { save } = await play({ move: "count_check" });
      const { text, cells } = await solver.call("find_mistakes", { save }, { signal });
      setWrong(cells);
      tasks.tell(text);
    });
  }

  function editCopy(): void {
    const progress = { digits: board.cells.map(({ digit, is_given }) => (is_given ? 0 : digit)), marks: [] };
    enter({ name: "editor", draft: { puzzle: view.puzzle, progress }, slot: new Slot(), warnings: [] });
  }

  const commands: Record<Command, () => void> = {
    erase: () => move({ move: "erase", cells: selection }),
    notes: () => setWritesNotes(!writesNotes),
    auto_notes: () => move({ move: "auto_notes" }),
    undo: () => move({ move: "undo" }, followMove),
    redo: () => move({ move: "redo" }, followMove),
    hint,
    apply: () => help && "hint" in help && move({ move: "go_to", progress: help.hint.outcome }, followMove),
    check,
    pause: () => setPaused(!isPaused),
    dismiss: () => (help ? close() : setSelection([])),
  };

  useKeys((event) => {
    const command = commandOf(event);
    if (help && "step" in help) {
      const turn = event.target instanceof HTMLInputElement ? 0 : { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (turn) {
        goToStep(help.number + turn);
      } else if (command === "dismiss") {
        close();
      }
      return !!turn;
    }
    if (view.is_won || (isPaused && command !== "pause")) {
      return false;
    }
    const moved = stepped(selection, event, board.size);
    const digit = event.ctrlKey || event.metaKey ? 0 : digitOf(event, board);
    if (moved) {
      setSelection(moved);
    } else if (digit > 0) {
      write(digit, writesNotes || (event.shiftKey && digit < 10 && event.key !== String(digit)));
    } else if (command) {
      commands[command]();
    }
    return !!moved || digit > 0 || !!command;
  });

  const isBare = !!help || view.is_won;
  const tints = tintsOf(view, isBare ? [] : selection, wrong);
  const left = [...board.symbols].map((_, index) => {
    return Math.max(0, board.size - board.cells.filter(({ digit }) => digit === index + 1).length);
  });

  return (
    <main class="table" data-paused={isPaused} data-won={view.is_won && !help}>
      <TopBar title={board.title} subtitle={board.kind}>
        <span class="clock" role="timer" aria-label="Time played">
          {clockText(seconds)}
        </span>
        {!view.is_won && <IconButton icon={Pause} label="Pause" disabled={isPaused} onClick={commands.pause} />}
        <IconButton icon={EllipsisVertical} label="Menu" onClick={() => setMenuOpen(true)} />
      </TopBar>
      {saveFault && (
        <div class="banner" role="alert">
          <p>Not saved. {saveFault}</p>
          <button type="button" class="button" onClick={() => play({ move: "none" }).then(exportGame, tasks.fail)}>
            Export
          </button>
        </div>
      )}
      <div class="stage">
        <Board
          board={board}
          illustration={illustration}
          selection={isBare ? [] : selection}
          tint={(cell) => (help ? undefined : tints.get(cell))}
          onSelect={(cells) => {
            setSelection(cells);
            if (help && "hint" in help) {
              close();
            }
          }}
        >
          {isPaused && (
            <button type="button" class="button primary resume" onClick={commands.pause}>
              <Play /> Resume
            </button>
          )}
        </Board>
      </div>
      <div class="panel" inert={isPaused}>
        {help && "hint" in help && <HintCard {...help} onMore={hint} onApply={commands.apply} onClose={close} />}
        {help && "step" in help && <StepCard {...help} onGo={goToStep} onClose={close} />}
        {!help && view.is_won && (
          <section class="card won" role="status">
            <Trophy />
            <h2>Solved in {clockText(seconds)}</h2>
            <p>{view.hints === 0 ? "Without a hint. Well done!" : `With ${counted(view.hints, "hint")}.`}</p>
            <button type="button" class="button primary" onClick={() => history.back()}>
              Another puzzle
            </button>
          </section>
        )}
        {!isBare && (
          <>
            <Strip
              view={view}
              selection={selection}
              onCrossOut={(cage, digits) => move({ move: "cross_out", cage, digits })}
            />
            <div class="tools">
              <Tool icon={Undo2} label="Undo" disabled={!view.can_undo} onClick={commands.undo} />
              <Tool icon={Redo2} label="Redo" disabled={!view.can_redo} onClick={commands.redo} />
              <Tool icon={Pencil} label="Notes" pressed={writesNotes} onClick={commands.notes} />
              <Tool
                icon={WandSparkles}
                label="Auto-notes"
                pressed={view.has_auto_notes}
                onClick={commands.auto_notes}
              />
              <Tool icon={Lightbulb} label="Hint" onClick={hint} />
            </div>
            <Keypad
              symbols={board.symbols}
              left={left}
              isForNotes={writesNotes || selection.length > 1}
              onKey={(index) => write(index + 1, writesNotes)}
              onErase={commands.erase}
            />
            <Rules board={board} />
          </>
        )}
      </div>
      <GameMenu
        isOpen={isMenuOpen}
        view={view}
        current={() => play({ move: "none" })}
        onCheck={check}
        onExplain={explain}
        onClearNotes={() => move({ move: "clear_notes" })}
        onEdit={editCopy}
        onClose={() => setMenuOpen(false)}
      />
    </main>
  );
}
