/** What a key asks for, besides a digit or a step. */
export type Command =
  "erase" | "notes" | "auto_notes" | "undo" | "redo" | "hint" | "apply" | "check" | "pause" | "dismiss";

const COMMANDS: Record<string, Command> = {
  Backspace: "erase",
  Delete: "erase",
  0: "erase",
  n: "notes",
  " ": "notes",
  a: "auto_notes",
  u: "undo",
  r: "redo",
  i: "hint",
  Enter: "apply",
  c: "check",
  p: "pause",
  Escape: "dismiss",
};

export function commandOf(event: KeyboardEvent): Command | undefined {
  if (!(event.ctrlKey || event.metaKey)) {
    return COMMANDS[event.key];
  }
  const key = event.key.toLowerCase();
  if (key === "z") {
    return event.shiftKey ? "redo" : "undo";
  }
  return key === "y" ? "redo" : undefined;
}
