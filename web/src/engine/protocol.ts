// The JSON that src/web takes and gives. A cell is its index in reading order, and 0 stands for no digit.

/** A puzzle as the library's JSON. */
export type PuzzleText = string;
/** A game in the command's saved-game format. */
export type SaveText = string;

export interface Progress {
  digits: number[];
  marks: number[][];
}

export interface CellView {
  name: string;
  digit: number;
  is_given: boolean;
  notes: number[];
  cage: number | null;
  /** The clues on it, in words. */
  clues: string[];
}

export interface CageView {
  cells: number[];
  value: number | null;
  operator: string | null;
}

export interface BoardView {
  title: string;
  kind: string;
  size: number;
  symbols: string;
  rules: string[];
  svg: string;
  /** The share of the drawing's side that lies outside the grid, on each side. */
  margin: number;
  cells: CellView[];
  cages: CageView[];
  houses: number[][];
}

export interface Combination {
  digits: number[];
  is_crossed_out: boolean;
}

export interface CageHelp {
  /** What the blank cells must add up to. */
  remainder: number;
  blanks: number;
  combinations: Combination[];
}

export interface GameView {
  save: SaveText;
  puzzle: PuzzleText;
  board: BoardView;
  /** For each of the board's cages that has a sum. */
  help: (CageHelp | null)[];
  clashes: { cells: number[]; text: string }[];
  filled: number;
  blanks: number;
  seconds: number;
  hints: number;
  has_auto_notes: boolean;
  can_undo: boolean;
  can_redo: boolean;
  is_won: boolean;
  latest_cell: number | null;
}

export type Move =
  | { move: "none" | "undo" | "redo" | "auto_notes" | "clear_notes" | "count_hint" | "count_check" }
  | { move: "enter" | "note"; cells: number[]; digit: number }
  | { move: "erase"; cells: number[] }
  | { move: "cross_out"; cage: number; digits: number[] }
  | { move: "go_to"; progress: Progress };

export interface Draft {
  puzzle: PuzzleText;
  progress: Progress | null;
}

export interface DraftView extends Draft {
  board: BoardView;
  has_blocks: boolean;
  has_diagonals: boolean;
}

export type Edit =
  | { edit: "none" }
  | { edit: "given"; cell: number; digit: number }
  | { edit: "sum"; cell: number; sum: number | null }
  | { edit: "operator"; cell: number; operator: string }
  | { edit: "cage"; cells: number[] }
  | { edit: "uncage"; cell: number }
  | { edit: "wall"; cells: [number, number] }
  | { edit: "blocks" | "diagonals" };

export type Status = "unique" | "multiple" | "none" | "timeout";

export interface Verdict {
  status: Status;
  text: string;
  repairs: { text: string; puzzle: PuzzleText }[];
  /** The cells to look at. */
  cells: number[];
}

export type Opened =
  | { opened: "game"; save: SaveText }
  | { opened: "picture" }
  | { opened: "puzzle"; draft: Draft; warnings: string[]; has_more: boolean };

export interface Hint {
  levels: { text: string; svg: string }[];
  outcome: Progress;
}

export interface StepView {
  count: number;
  title: string;
  text: string;
  svg: string;
}

export interface Catalogue {
  kinds: { name: string; title: string; sizes: number[] }[];
  bands: string[];
}

export interface Order {
  kind: string;
  size: number;
  band: string;
}

/** One way to read a spot of a picture. The detail goes back to the library as it came. */
export interface Choice {
  text: string;
  detail: unknown;
}

export type Corner = [x: number, y: number];

export interface Doubt {
  read: Choice;
  alternatives: Choice[];
  cells: number[];
  /** Shares of the picture's width and height. */
  corners: Corner[];
}

export interface Reading {
  draft: Draft;
  doubts: Doubt[];
  /** Where each cell lies in the picture. */
  cells: Corner[][];
  warnings: string[];
}

/** Each request, and its reply. */
export interface Calls {
  catalogue: [object, Catalogue];
  open: [{ number: number }, Opened];
  read_picture: [{ confirmed: unknown[] }, Reading];
  generate: [Order & { seed: number }, Draft];
  blank: [{ size: number }, Draft];
  edit: [Draft & Edit, DraftView];
  check: [{ puzzle: PuzzleText }, Verdict];
  start: [Draft, GameView];
  play: [{ save: SaveText; seconds: number | null } & Move, GameView];
  hint: [{ save: SaveText }, Hint];
  find_mistakes: [{ save: SaveText }, { text: string; cells: number[] }];
  step: [{ save: SaveText; number: number }, StepView];
  link: [{ puzzle: PuzzleText }, string];
  print: [{ save: SaveText }, string];
}

export type Reply<T> = { ok: T } | { error: string };

/** What a worker offers. */
export interface Library {
  load(module: WebAssembly.Module): Promise<void>;
  call(request: string, file: Uint8Array): string;
}
