//! A board as the page shows it: the drawing, and what is needed to select its cells and to speak them.

use itertools::Itertools;
use serde::Serialize;

use super::wire::indices;
use crate::format::Symbols;
use crate::render::{Clues, Overlay, Surface, alphabet, kind_name, kind_rules, notes, screen, title};
use crate::{Cell, Digit, Position, Puzzle};

#[derive(Serialize)]
pub struct BoardView {
    title: String,
    kind: String,
    size: usize,
    symbols: String,
    rules: Vec<String>,
    svg: String,
    margin: f32,
    cells: Vec<CellView>,
    cages: Vec<CageView>,
    houses: Vec<Vec<usize>>,
}

#[derive(Serialize)]
struct CellView {
    name: String,
    digit: Digit,
    is_given: bool,
    notes: Vec<Digit>,
    cage: Option<usize>,
    clues: Vec<String>,
}

/// The puzzle's own cages come first, in their order.
#[derive(Serialize)]
struct CageView {
    cells: Vec<usize>,
    value: Option<u32>,
    operator: Option<String>,
}

/// The overlay that shows a position.
pub fn overlay(position: &Position) -> Overlay {
    let mut overlay = Overlay::of(position.digits());
    overlay.write_position(position);
    overlay
}

impl BoardView {
    pub fn new(puzzle: &Puzzle, position: &Position) -> Self {
        let (size, symbols) = (puzzle.size(), &Symbols::default());
        let clues = Clues::new(puzzle, Surface::Paper);
        let cages = cages(puzzle);
        let cell_view = |(index, cell)| CellView {
            name: Cell::to_string(&cell),
            digit: position.digits().get(cell).unwrap_or(0),
            is_given: puzzle.givens().get(cell).is_some(),
            notes: position.marks(cell).iter().collect(),
            cage: cages.iter().position(|cage| cage.cells.contains(&index)),
            clues: clues_on(puzzle, &clues, cell),
        };
        let kind_rules = kind_rules(puzzle);
        let further_rules = notes(puzzle, symbols).into_iter().filter(|note| !kind_rules.contains(note)).collect_vec();
        Self {
            title: title(puzzle),
            kind: format!("{} {size}×{size}", kind_name(puzzle)),
            size,
            symbols: alphabet(symbols, size),
            rules: [kind_rules].into_iter().chain(further_rules).collect(),
            svg: screen::drawing(puzzle, &overlay(position)),
            margin: screen::margin(&clues, size),
            cells: puzzle.geometry().cells().enumerate().map(cell_view).collect(),
            houses: puzzle.houses().map(|house| indices(puzzle, &puzzle.cells_of(house).collect_vec())).collect(),
            cages,
        }
    }
}

fn cages(puzzle: &Puzzle) -> Vec<CageView> {
    let own = puzzle.cages().iter().map(|cage| (cage.cells(), cage.sum(), None));
    let others = puzzle.constraints().iter().filter(|constraint| constraint.is_cage());
    let others = others.map(|cage| (cage.cells(), cage.value(), cage.operator().map(|operator| operator.to_string())));
    own.chain(others)
        .map(|(cells, value, operator)| CageView { cells: indices(puzzle, cells), value, operator })
        .collect()
}

/// A sentence for each clue that binds a cell.
fn clues_on(puzzle: &Puzzle, clues: &Clues, cell: Cell) -> Vec<String> {
    let cage = puzzle.cage_of(cell).map(|cage| &puzzle.cages()[cage]).map(|cage| {
        let cells = cage.cells().iter().join(" ");
        cage.sum().map_or(format!("The cage {cells} has no sum."), |sum| format!("The cage {cells} totals {sum}."))
    });
    let region = puzzle.region_of(cell).filter(|_| puzzle.has_regions());
    let region = region.map(|region| format!("It is in region {}.", region + 1));
    let others = clues.others.iter().filter(|clue| clue.cells.contains(&cell)).map(|clue| clue.statement.clone());
    cage.into_iter().chain(others).chain(region).collect()
}
