import { ChevronLeft, ChevronRight, X } from "lucide-preact";
import { IconButton } from "../../components/buttons";
import type { StepView } from "../../engine/protocol";
import { HelpText } from "./HelpText";

interface Props {
  step: StepView;
  /** From 0. The last one shows the end. */
  number: number;
  onGo(number: number): void;
  onClose(): void;
}

export function StepCard({ step, number, onGo, onClose }: Props) {
  const last = step.count - 1;
  return (
    <section class="card" aria-label="Explanation">
      <header>
        <h2>{step.title}</h2>
        <span class="count">
          {number + 1} of {step.count}
        </span>
        <IconButton icon={X} label="Close the explanation" onClick={onClose} />
      </header>
      <HelpText text={step.text} />
      <footer>
        <IconButton icon={ChevronLeft} label="Previous step" disabled={number === 0} onClick={() => onGo(number - 1)} />
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={step.count}
          value={number + 1}
          onInput={(event) => onGo(event.currentTarget.valueAsNumber - 1)}
        />
        <IconButton icon={ChevronRight} label="Next step" disabled={number === last} onClick={() => onGo(number + 1)} />
      </footer>
    </section>
  );
}
