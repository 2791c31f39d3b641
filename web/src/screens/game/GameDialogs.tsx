import { Dialog } from "../../components/Dialog";
import type { BoardView } from "../../engine/protocol";
import { useTasks } from "../../tasks";

const KEYS = [
  ["Arrows", "Move; with Shift, select several cells"],
  ["1 to 9", "Write a digit; with Shift, a note. Capitals are the digits from 10"],
  ["Delete", "Erase"],
  ["n", "Notes on or off"],
  ["a", "Auto-notes on or off"],
  ["u, r", "Undo, redo"],
  ["i", "A hint, then more of it. Enter applies it"],
  ["c", "Check my digits"],
  ["p", "Pause"],
];

export function Rules({ board }: { board: BoardView }) {
  return (
    <div class="rules">
      {board.rules.map((rule) => (
        <p key={rule}>{rule}</p>
      ))}
    </div>
  );
}

export function RulesDialog({ board, onClose }: { board: BoardView; onClose(): void }) {
  return (
    <Dialog title="Rules and keys" onClose={onClose}>
      <Rules board={board} />
      <dl class="keys">
        {KEYS.map(([key, meaning]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

export function ShareDialog({ link, onClose }: { link: string; onClose(): void }) {
  const tasks = useTasks();
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(link);
    tasks.tell("The link is copied.");
    onClose();
  }
  return (
    <Dialog title="Share the puzzle" onClose={onClose}>
      <p>The link holds the whole puzzle, and none of your digits.</p>
      <textarea readOnly rows={3} aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />
      <footer>
        {"share" in navigator && (
          <button type="button" class="button" onClick={() => navigator.share({ url: link }).catch(tasks.fail)}>
            Send
          </button>
        )}
        {"clipboard" in navigator && (
          <button type="button" class="button primary" onClick={() => copy().catch(tasks.fail)}>
            Copy
          </button>
        )}
      </footer>
    </Dialog>
  );
}
