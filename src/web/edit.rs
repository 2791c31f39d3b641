//! Drawing a puzzle, and mending one.

use serde::{Deserialize, Serialize};

use super::board::BoardView;
use super::wire::{Draft, Fault, Progress, Result, cell_at, cells_at, digit_of};
use crate::{Cage, Cell, Constraint, Digit, Geometry, Operator, Position, Puzzle, Rule};

#[derive(Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case")]
pub enum Edit {
    None,
    /// In a cell that holds a digit of the player's, it changes that.
    Given {
        cell: usize,
        digit: Digit,
    },
    Sum {
        cell: usize,
        sum: Option<u32>,
    },
    Operator {
        cell: usize,
        operator: String,
    },
    /// Makes a cage of the cells, which leave any others.
    Cage {
        cells: Vec<usize>,
    },
    Uncage {
        cell: usize,
    },
    /// Joins the cages of two neighbours, or parts the cage that they share.
    Wall {
        cells: [usize; 2],
    },
    Blocks,
    Diagonals,
}

#[derive(Serialize)]
pub struct DraftView {
    #[serde(flatten)]
    draft: Draft,
    board: BoardView,
    has_blocks: bool,
    has_diagonals: bool,
}

pub fn edit(draft: &Draft, edit: Edit) -> Result<DraftView> {
    let (before, mut position) = draft.read()?;
    let puzzle = edited(&before, &mut position, edit)?;
    // The givens may have changed under the player's writing.
    let position = Progress::of(&before, &position).position(&puzzle);
    Ok(DraftView {
        draft: Draft::of(&puzzle, Some(&position))?,
        board: BoardView::new(&puzzle, &position),
        has_blocks: puzzle.kind().has_blocks(),
        has_diagonals: puzzle.geometry().has_diagonals(),
    })
}

fn edited(puzzle: &Puzzle, position: &mut Position, edit: Edit) -> Result<Puzzle> {
    let (geometry, mut cages) = (puzzle.geometry(), Cages::of(puzzle));
    match edit {
        Edit::None => return Ok(puzzle.clone()),
        Edit::Given { cell, digit } => return Ok(write_digit(puzzle, position, cell_at(puzzle, cell)?, digit)),
        Edit::Blocks => return with_geometry(puzzle, toggle_blocks(puzzle)?),
        Edit::Diagonals => return with_geometry(puzzle, geometry.with_diagonals(!geometry.has_diagonals())),
        Edit::Sum { cell, sum } => cages.holding(cell_at(puzzle, cell)?).value = sum,
        Edit::Operator { cell, operator } => {
            cages.holding(cell_at(puzzle, cell)?).operator = Operator::from_name(&operator)
        }
        Edit::Cage { cells } => cages.enclose(cells_at(puzzle, &cells)?),
        Edit::Uncage { cell } => cages.holding(cell_at(puzzle, cell)?).cells.clear(),
        Edit::Wall { .. } if puzzle.has_regions() && cages.list.is_empty() => {
            return Err(Fault("The walls of a jigsaw's regions cannot be edited here.".into()));
        }
        Edit::Wall { cells: [first, second] } => cages.toggle_wall(cell_at(puzzle, first)?, cell_at(puzzle, second)?),
    }
    cages.put_in(puzzle)
}

fn write_digit(puzzle: &Puzzle, position: &mut Position, cell: Cell, digit: Digit) -> Puzzle {
    let digit = digit_of(puzzle, digit);
    if puzzle.givens().get(cell).is_none() && position.digits().get(cell).is_some() {
        position.set_digit(cell, digit);
        return puzzle.clone();
    }
    position.set_digit(cell, None);
    puzzle.with_digit(cell, digit)
}

fn toggle_blocks(puzzle: &Puzzle) -> Result<Geometry> {
    let geometry = puzzle.geometry();
    if puzzle.has_regions() {
        Err(Fault("A jigsaw has regions in place of blocks.".into()))
    } else if geometry.block_shape().is_some() {
        Ok(geometry.without_blocks())
    } else {
        Ok(Geometry::sudoku(geometry.size())?.with_diagonals(geometry.has_diagonals()))
    }
}

/// The constraints are checked again, since some of them rest on the houses.
fn with_geometry(puzzle: &Puzzle, geometry: Geometry) -> Result<Puzzle> {
    let bare = puzzle.clone().with_constraints(Vec::new())?.with_geometry(geometry);
    Ok(bare.with_constraints(puzzle.constraints().to_vec())?)
}

/// A cage while it is edited. One without cells is dropped.
#[derive(Default)]
struct Piece {
    cells: Vec<Cell>,
    value: Option<u32>,
    operator: Option<Operator>,
}

/// A puzzle's cages, or the constraints that it has in their place.
struct Cages {
    list: Vec<Piece>,
    /// The rule of those constraints.
    rule: Option<Rule>,
}

impl Cages {
    fn of(puzzle: &Puzzle) -> Self {
        let constraints = puzzle.constraints().iter().filter(|constraint| constraint.is_cage());
        let rule = constraints.clone().next().map(Constraint::rule).filter(|_| puzzle.cages().is_empty());
        let list = match rule {
            Some(_) => constraints
                .map(|cage| Piece { cells: cage.cells().to_vec(), value: cage.value(), operator: cage.operator() })
                .collect(),
            None => (puzzle.cages().iter())
                .map(|cage| Piece { cells: cage.cells().to_vec(), value: cage.sum(), operator: None })
                .collect(),
        };
        Self { list, rule }
    }

    /// The cage of a cell, which gets one of its own if it has none.
    fn holding(&mut self, cell: Cell) -> &mut Piece {
        let index = self.list.iter().position(|piece| piece.cells.contains(&cell)).unwrap_or_else(|| {
            self.list.push(Piece { cells: vec![cell], ..Piece::default() });
            self.list.len() - 1
        });
        &mut self.list[index]
    }

    /// Drawing over a cage exactly as it is keeps its sum.
    fn enclose(&mut self, cells: Vec<Cell>) {
        let is_same =
            |piece: &Piece| piece.cells.len() == cells.len() && cells.iter().all(|cell| piece.cells.contains(cell));
        if !self.list.iter().any(is_same) {
            for piece in &mut self.list {
                piece.cells.retain(|cell| !cells.contains(cell));
            }
            self.list.push(Piece { cells, ..Piece::default() });
        }
    }

    /// The sum stays with the cell that shows it, which is the first.
    fn toggle_wall(&mut self, first: Cell, second: Cell) {
        let mut piece = std::mem::take(self.holding(first));
        if piece.cells.contains(&second) {
            let distance = |from: Cell, to: Cell| from.row.abs_diff(to.row) + from.column.abs_diff(to.column);
            let is_on_first_side = |cell| distance(cell, first) < distance(cell, second);
            let side_of_sum = piece.cells.iter().min().map(|&cell| is_on_first_side(cell));
            let (kept, cut) = piece.cells.iter().partition(|&&cell| Some(is_on_first_side(cell)) == side_of_sum);
            piece.cells = kept;
            self.list.push(Piece { cells: cut, ..Piece::default() });
        } else {
            let mut other = std::mem::take(self.holding(second));
            if other.cells.iter().min() < piece.cells.iter().min() {
                std::mem::swap(&mut piece, &mut other);
            }
            piece.cells.append(&mut other.cells);
            piece.value = piece.value.or(other.value);
        }
        self.list.push(piece);
    }

    fn put_in(self, puzzle: &Puzzle) -> Result<Puzzle> {
        let pieces = self.list.into_iter().filter(|piece| !piece.cells.is_empty());
        let Some(rule) = self.rule else {
            let cages: Vec<Cage> = pieces.map(|piece| Cage::new(piece.cells, piece.value)).collect();
            // This refuses a cage that no puzzle may have.
            Puzzle::new(puzzle.geometry(), puzzle.givens().clone(), cages.clone())?;
            return Ok(puzzle.with_cages(cages));
        };
        // Such a cage cannot lack its value or its operator, so it has the plainest until the player types others.
        let constraint = |mut piece: Piece| {
            piece.cells.sort();
            let bare = Constraint::new(rule, piece.cells);
            bare.with_value(piece.value.unwrap_or(1)).with_operator(piece.operator.unwrap_or(Operator::Add))
        };
        let others = puzzle.constraints().iter().filter(|constraint| !constraint.is_cage()).cloned();
        Ok(puzzle.clone().with_constraints(pieces.map(constraint).chain(others).collect())?)
    }
}
