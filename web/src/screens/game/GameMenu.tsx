import { BookOpen, CircleCheck, Download, Eraser, Footprints, Printer, Share2, SquarePen } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { MenuItem } from "../../components/buttons";
import { Dialog } from "../../components/Dialog";
import { Drawing } from "../../components/Drawing";
import { referee } from "../../engine/engine";
import type { GameView } from "../../engine/protocol";
import { useTasks } from "../../tasks";
import { RulesDialog, ShareDialog } from "./GameDialogs";
import { exportGame, linkTo } from "./sharing";

interface Props {
  isOpen: boolean;
  view: GameView;
  /** The game with its clock as it is now. */
  current(): Promise<GameView>;
  onCheck(): void;
  onExplain(): void;
  onClearNotes(): void;
  onEdit(): void;
  onClose(): void;
}

/** The menu of a game, and the dialogs that it leads to. */
export function GameMenu({ isOpen, view, current, onCheck, onExplain, onClearNotes, onEdit, onClose }: Props) {
  const tasks = useTasks();
  const [link, setLink] = useState<string>();
  const [showsRules, setShowsRules] = useState(false);
  const [printout, setPrintout] = useState<{ svg: string; save: string }>();

  useEffect(() => void (printout && window.print()), [printout]);

  async function print(): Promise<void> {
    setPrintout({ svg: await referee.call("print", { save: view.save }), save: view.save });
  }

  const choose = (action: () => unknown) => () => {
    onClose();
    Promise.resolve(action()).catch(tasks.fail);
  };

  return (
    <>
      {isOpen && (
        <Dialog title="This game" onClose={onClose}>
          <div class="menu">
            <MenuItem icon={CircleCheck} label="Check my digits" disabled={view.is_won} onClick={choose(onCheck)} />
            <MenuItem icon={Footprints} label="Explain every step" onClick={choose(onExplain)} />
            <MenuItem icon={Eraser} label="Clear all notes" disabled={view.is_won} onClick={choose(onClearNotes)} />
            <MenuItem icon={SquarePen} label="Edit a copy of the puzzle" onClick={choose(onEdit)} />
            <MenuItem icon={Share2} label="Share a link" onClick={choose(() => linkTo(view).then(setLink))} />
            <MenuItem icon={Printer} label="Print" onClick={choose(print)} />
            <MenuItem icon={Download} label="Export the game" onClick={choose(() => current().then(exportGame))} />
            <MenuItem icon={BookOpen} label="Rules and keys" onClick={choose(() => setShowsRules(true))} />
          </div>
        </Dialog>
      )}
      {link && <ShareDialog link={link} onClose={() => setLink(undefined)} />}
      {showsRules && <RulesDialog board={view.board} onClose={() => setShowsRules(false)} />}
      {printout?.save === view.save && (
        <div class="printout">
          <Drawing svg={printout.svg} />
        </div>
      )}
    </>
  );
}
