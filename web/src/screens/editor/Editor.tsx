// The screen on which a puzzle is drawn, or its reading is compared with its picture and mended.

import { Check, EllipsisVertical, Grid2x2, Hash, Sigma, SplitSquareHorizontal, Undo2, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { Board, type Tint } from "../../components/Board";
import { IconButton, MenuItem, Tool } from "../../components/buttons";
import { commandOf } from "../../components/commands";
import { Dialog } from "../../components/Dialog";
import { Keypad } from "../../components/Keypad";
import { digitOf, stepped } from "../../components/selection";
import { TopBar } from "../../components/TopBar";
import { useKeys } from "../../components/useListener";
import { type EditorScreen, type Screen, startGame } from "../../opening";
import { useTasks } from "../../tasks";
import { Findings, Headline } from "./Findings";
import { Photo } from "./Photo";
import { useDraft } from "./useDraft";
import { ADVICE, usePen } from "./usePen";

interface Props {
  screen: EditorScreen;
  enter(screen: Screen): void;
}

type Drafting = ReturnType<typeof useDraft>;

const FIGURES = "1234567890";
const OPERATORS = ["+", "−", "×", "÷"];

export function Editor(props: Props) {
  const drafting = useDraft(props.screen);
  return drafting.state ? <Desk {...props} {...drafting} state={drafting.state} /> : null;
}

function Desk(props: Props & Drafting & { state: NonNullable<Drafting["state"]> }) {
  const { screen, enter, state, verdict, canUndo, edit, repair, choose, undo } = props;
  const { view, doubts, warnings } = state;
  const { board } = view;
  const tasks = useTasks();
  const isBlank = board.cells.every(({ digit, clues }) => digit === 0 && clues.length === 0);
  const [isEditing, setEditing] = useState(isBlank && warnings.length === 0);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const { pen, setPen, selection, cage, select, release, confirm, type, erase } = usePen(board, edit);
  const cursor = selection.at(-1) ?? -1;
  const doubtAt = (cell: number) => doubts.find(({ cells }) => cells.includes(cell));
  const doubt = doubtAt(cursor) ?? doubts[0];
  const labelled = pen === "cages" ? cage?.cells[0] : undefined;
  const spot = isEditing ? screen.picture?.cells[labelled ?? cursor] : doubt?.corners;
  const { openNext } = screen;

  /** A tap on a doubt asks about it, and a tap anywhere else starts to edit. */
  function touch(cells: number[]): void {
    select(cells);
    setEditing(isEditing || !doubtAt(cells.at(-1) ?? -1));
  }

  function finishEditing(): void {
    select([]);
    setEditing(false);
  }

  function play(): void {
    tasks.run("Starting the game", async () => enter(await startGame(view, screen.slot)));
  }

  function tint(cell: number): Tint | undefined {
    if (isEditing && pen === "cages" && cage?.cells.includes(cell)) {
      return "cage";
    }
    if (doubtAt(cell)) {
      return "doubt";
    }
    return !isEditing && verdict?.cells.includes(cell) ? "fault" : undefined;
  }

  useKeys((event) => {
    const moved = stepped(selection, event, board.size);
    const value = pen === "digits" ? digitOf(event, board) || undefined : /^\d$/.exec(event.key)?.[0];
    const actions = { erase, undo, apply: confirm, dismiss: finishEditing };
    const action = actions[commandOf(event) as keyof typeof actions] as (() => void) | undefined;
    if (moved) {
      touch(moved);
    } else if (value !== undefined && !event.ctrlKey && !event.metaKey) {
      type(Number(value));
    } else if (action) {
      action();
    } else {
      return false;
    }
    return true;
  });

  return (
    <main class="table editor" data-editing={isEditing}>
      <TopBar title={screen.picture ? "Check the reading" : board.title} subtitle={board.kind}>
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
        <IconButton icon={EllipsisVertical} label="Rules" onClick={() => setMenuOpen(true)} />
      </TopBar>
      <div class="stage">
        <Board
          board={board}
          selection={selection}
          tint={tint}
          onSelect={touch}
          {...(isEditing && { onRelease: release })}
        />
      </div>
      <div class="panel">
        <div class="beside">
          {screen.picture && <Photo file={screen.picture.file} cells={screen.picture.cells} spot={spot} />}
          {isEditing ? (
            <div class="findings">
              <Headline verdict={verdict} />
              {cage?.operator && pen === "cages" ? (
                <fieldset class="combinations" aria-label="Operator">
                  {OPERATORS.map((operator) => (
                    <button
                      type="button"
                      key={operator}
                      onClick={() => edit({ edit: "operator", cell: cursor, operator })}
                    >
                      {operator}
                    </button>
                  ))}
                </fieldset>
              ) : (
                <p>{ADVICE[pen]}</p>
              )}
            </div>
          ) : (
            <Findings
              {...{ doubts, doubt, verdict, warnings }}
              advice="Tap a sum or a digit if it is wrong."
              onChoose={choose}
              onRepair={repair}
            />
          )}
        </div>
        {isEditing ? (
          <>
            <div class="tools">
              <Tool icon={Sigma} label="Cages" pressed={pen === "cages"} onClick={() => setPen("cages")} />
              <Tool icon={Hash} label="Digits" pressed={pen === "digits"} onClick={() => setPen("digits")} />
              <Tool
                icon={SplitSquareHorizontal}
                label="Walls"
                pressed={pen === "walls"}
                onClick={() => setPen("walls")}
              />
              <Tool icon={Check} label="Done" onClick={finishEditing} />
            </div>
            <Keypad
              symbols={pen === "digits" ? board.symbols : FIGURES}
              onKey={(index) => type(pen === "digits" ? index + 1 : (index + 1) % 10)}
              onErase={erase}
            />
          </>
        ) : (
          <footer>
            <button type="button" class="button" onClick={() => setEditing(true)}>
              Edit
            </button>
            {openNext && (
              <button
                type="button"
                class="button"
                onClick={() => tasks.run("Reading the puzzle", (signal) => openNext(signal).then(enter))}
              >
                Next in file
              </button>
            )}
            <button
              type="button"
              class="button primary"
              disabled={!verdict || verdict.status === "none"}
              onClick={play}
            >
              {verdict && (verdict.status === "multiple" || doubts.length > 0) ? "Play anyway" : "Play"}
            </button>
          </footer>
        )}
      </div>
      {isMenuOpen && (
        <Dialog title="Rules" onClose={() => setMenuOpen(false)}>
          <div class="menu">
            <MenuItem
              icon={Grid2x2}
              label="Blocks"
              pressed={view.has_blocks}
              onClick={() => edit({ edit: "blocks" })}
            />
            <MenuItem
              icon={X}
              label="Diagonals"
              pressed={view.has_diagonals}
              onClick={() => edit({ edit: "diagonals" })}
            />
          </div>
          <p>{board.rules.join(" ")}</p>
        </Dialog>
      )}
    </main>
  );
}
