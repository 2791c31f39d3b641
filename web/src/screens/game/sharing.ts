// The ways in which a game leaves the page.

import { referee } from "../../engine/engine";
import type { GameView } from "../../engine/protocol";

/** A link that holds the puzzle in its fragment, which browsers send to no server. */
export async function linkTo({ puzzle }: GameView): Promise<string> {
  const link = new URL(location.href);
  link.hash = await referee.call("link", { puzzle });
  return link.href;
}

export function exportGame({ save, board }: GameView): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([save], { type: "application/json" }));
  link.download = `${board.title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.json`;
  link.click();
  // Some browsers read the file only after asking where to put it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
