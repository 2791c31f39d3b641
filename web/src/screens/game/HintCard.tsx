import { X } from "lucide-preact";
import { IconButton } from "../../components/buttons";
import type { Hint } from "../../engine/protocol";
import { HelpText } from "./HelpText";

interface Props {
  hint: Hint;
  /** From 0. */
  level: number;
  onMore(): void;
  onApply(): void;
  onClose(): void;
}

export function HintCard({ hint, level, onMore, onApply, onClose }: Props) {
  const hasMore = level + 1 < hint.levels.length;
  return (
    <section class="card" aria-label="Hint">
      <header>
        <h2>
          Hint {level + 1} of {hint.levels.length}
        </h2>
        <IconButton icon={X} label="Close the hint" onClick={onClose} />
      </header>
      <HelpText text={hint.levels[level]?.text} />
      <footer>
        <button type="button" class={hasMore ? "button" : "button primary"} onClick={onApply}>
          Apply
        </button>
        {hasMore && (
          <button type="button" class="button primary" onClick={onMore}>
            Tell me more
          </button>
        )}
      </footer>
    </section>
  );
}
