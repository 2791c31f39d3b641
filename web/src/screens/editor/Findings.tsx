// What the player should know of a draft: a doubt to resolve, or else the solver's verdict and its repairs.

import { CircleCheck, CircleHelp, TriangleAlert } from "lucide-preact";
import type { Choice, Doubt, PuzzleText, Status, Verdict } from "../../engine/protocol";
import { capitalized, counted } from "../../words";

const HEADLINES: Record<Status, string> = {
  unique: "Exactly one solution",
  multiple: "Several solutions",
  none: "No solution",
  timeout: "Too hard to check",
};

export function Headline({ verdict }: { verdict: Verdict | undefined }) {
  const Icon = verdict?.status === "unique" ? CircleCheck : TriangleAlert;
  return (
    <h2 class="headline" aria-live="polite" data-status={verdict?.status}>
      {verdict && <Icon />}
      {verdict ? HEADLINES[verdict.status] : "Checking…"}
    </h2>
  );
}

interface Props {
  doubts: Doubt[];
  /** The doubt to ask about. */
  doubt: Doubt | undefined;
  verdict: Verdict | undefined;
  warnings: string[];
  advice: string;
  onChoose(choice: Choice): void;
  onRepair(puzzle: PuzzleText): void;
}

export function Findings({ doubts, doubt, verdict, warnings, advice, onChoose, onRepair }: Props) {
  if (doubt) {
    return (
      <div class="findings">
        <h2 class="headline" aria-live="polite" data-status="multiple">
          <CircleHelp /> {counted(doubts.length, "doubt")}
        </h2>
        <p>Which does the picture show?</p>
        {[doubt.read, ...doubt.alternatives].map((choice) => (
          <button type="button" key={choice.text} class="button option" onClick={() => onChoose(choice)}>
            {capitalized(choice.text)}
          </button>
        ))}
      </div>
    );
  }
  return (
    <div class="findings">
      <Headline verdict={verdict} />
      {verdict?.repairs.map(({ text, puzzle }) => (
        <button type="button" key={text} class="button option" onClick={() => onRepair(puzzle)}>
          {capitalized(text)}. <b>Fix</b>
        </button>
      ))}
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
      {verdict && <p class="prose">{verdict.status === "unique" ? advice : verdict.text}</p>}
    </div>
  );
}
