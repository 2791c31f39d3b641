//! A player's moves, and the game as the page shows it after each.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::{BoardView, overlay};
use super::wire::{Draft, Progress, Result, cells_at, digit_set, indices, read_game, write_puzzle};
use crate::format::Symbols;
use crate::game::{CageRemainder, Collision, Combination, Game, save};
use crate::render::{Figure, Print, svg};
use crate::{Cell, Digit, Status};

#[derive(Deserialize)]
#[serde(tag = "move", rename_all = "snake_case")]
pub enum Move {
    None,
    Enter { cells: Vec<usize>, digit: Digit },
    Note { cells: Vec<usize>, digit: Digit },
    Erase { cells: Vec<usize> },
    CrossOut { cage: usize, digits: Vec<Digit> },
    GoTo { progress: Progress },
    Undo,
    Redo,
    AutoNotes,
    ClearNotes,
    CountHint,
    CountCheck,
}

#[derive(Serialize)]
pub struct GameView {
    save: String,
    puzzle: String,
    board: BoardView,
    help: Vec<Option<CageHelp>>,
    clashes: Vec<Clash>,
    filled: usize,
    blanks: usize,
    seconds: u64,
    hints: u32,
    has_auto_notes: bool,
    can_undo: bool,
    can_redo: bool,
    is_won: bool,
    latest_cell: Option<usize>,
}

#[derive(Serialize)]
struct CageHelp {
    remainder: u32,
    blanks: usize,
    combinations: Vec<CombinationView>,
}

#[derive(Serialize)]
struct CombinationView {
    digits: Vec<Digit>,
    is_crossed_out: bool,
}

#[derive(Serialize)]
struct Clash {
    cells: Vec<usize>,
    text: String,
}

/// A new game. What the player had written in a picture is its first move.
pub fn start(draft: &Draft) -> Result<GameView> {
    let (puzzle, position) = draft.read()?;
    let mut game = Game::new(puzzle);
    game.go_to(&position)?;
    view(&game, game.latest_cell())
}

/// The page keeps the clock, and gives its `seconds` with each move.
pub fn play(save: &str, seconds: Option<u64>, next: Move) -> Result<GameView> {
    let mut game = read_game(save)?;
    game.stats.time = seconds.map_or(game.stats.time, Duration::from_secs);
    let puzzle = &game.puzzle().clone();
    let mut revisited = None;
    match next {
        Move::None => {}
        Move::Enter { cells, digit } => game.enter_and_tidy(&cells_at(puzzle, &cells)?, digit)?,
        Move::Note { cells, digit } => game.toggle_notes(&cells_at(puzzle, &cells)?, digit)?,
        Move::Erase { cells } => game.erase_all(&cells_at(puzzle, &cells)?)?,
        Move::CrossOut { cage, digits } => game.toggle_combination(cage, digit_set(puzzle, &digits))?,
        Move::GoTo { progress } => game.go_to_and_tidy(&progress.position(puzzle))?,
        Move::Undo => revisited = game.undo(),
        Move::Redo => revisited = game.redo(),
        Move::AutoNotes => game.auto_notes = !game.auto_notes,
        Move::ClearNotes => game.clear_notes()?,
        Move::CountHint => game.stats.hints = game.stats.hints.saturating_add(1),
        Move::CountCheck => game.stats.checks = game.stats.checks.saturating_add(1),
    }
    view(&game, revisited.or(game.latest_cell()))
}

fn view(game: &Game, latest_cell: Option<Cell>) -> Result<GameView> {
    let (puzzle, (filled, blanks)) = (game.puzzle(), game.progress());
    let clash =
        |collision: &Collision| Clash { cells: indices(puzzle, &collision.cells), text: collision.text.clone() };
    Ok(GameView {
        save: String::from_utf8(save::encode(game)?)?,
        puzzle: write_puzzle(puzzle)?,
        board: BoardView::new(puzzle, &game.position()),
        help: (0..puzzle.cages().len()).map(|cage| cage_help(game, cage)).collect(),
        clashes: game.analysis().collisions().iter().map(clash).collect(),
        filled,
        blanks,
        seconds: game.stats.time.as_secs(),
        hints: game.stats.hints,
        has_auto_notes: game.auto_notes,
        can_undo: game.can_undo(),
        can_redo: game.can_redo(),
        is_won: game.is_won(),
        latest_cell: latest_cell.map(|cell| puzzle.geometry().index(cell)),
    })
}

fn cage_help(game: &Game, cage: usize) -> Option<CageHelp> {
    let rest = CageRemainder::of(&game.puzzle().cages()[cage], game.digits())?;
    let view =
        |own: Combination| CombinationView { digits: own.digits.iter().collect(), is_crossed_out: own.is_crossed_out };
    let combinations = game.combinations(cage).into_iter().map(view).collect();
    Some(CageHelp { remainder: rest.sum, blanks: rest.blanks.len(), combinations })
}

/// The game as `sumoku render` draws it, with the player's digits and own notes.
pub fn print(save: &str) -> Result<String> {
    let mut game = read_game(save)?;
    game.auto_notes = false;
    let figure = Figure {
        puzzle: game.puzzle().clone(),
        overlay: overlay(&game.position()),
        status: Status::Solved,
        band: None,
        answer: None,
        symbols: Symbols::default(),
    };
    Ok(svg::picture(&figure, Print::Usual))
}
