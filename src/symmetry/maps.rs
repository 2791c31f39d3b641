//! Maps of the cells and of the digits, and the equivalent puzzle that they make.

use crate::model::{Cage, Cell, Constraint, Digit, Geometry, Grid, Puzzle, Role};

/// Where each cell goes.
pub(super) struct CellMap {
    pub(super) rows: Vec<usize>,
    pub(super) columns: Vec<usize>,
    pub(super) is_transposed: bool,
}

impl CellMap {
    /// The eight turns and mirror images.
    pub(super) fn turns(size: usize) -> impl Iterator<Item = Self> {
        let lines = move |is_reversed| (0..size).map(|line| if is_reversed { size - 1 - line } else { line }).collect();
        (0..8).map(move |turn| Self {
            rows: lines(turn & 1 != 0),
            columns: lines(turn & 2 != 0),
            is_transposed: turn >= 4,
        })
    }

    pub(super) fn cell(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row], self.columns[cell.column]);
        if self.is_transposed { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    pub(super) fn geometry(&self, geometry: Geometry) -> Geometry {
        if self.is_transposed { geometry.transposed() } else { geometry }
    }

    /// The puzzle with everything in its new place. Unless the map is a turn, [`has_shapes`] must be false of it.
    ///
    /// Gives `None` if a clue would then read the wrong way, as a number of two cells or an index can.
    pub(super) fn apply(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let geometry = self.geometry(puzzle.geometry());
        let mut givens = Grid::empty(geometry);
        puzzle.givens().filled().for_each(|(cell, digit)| givens.set(self.cell(cell), Some(digit)));
        let cage = |cage: &Cage| Cage::new(cage.cells().iter().map(|&cell| self.cell(cell)), cage.sum());
        let mut cages: Vec<Cage> = puzzle.cages().iter().map(cage).collect();
        cages.sort_by_key(|cage| cage.cells()[0]);
        let mut moved = Puzzle::new(geometry, givens, cages).expect(WELL_FORMED);
        if puzzle.has_regions() {
            let mut regions = vec![0; geometry.cell_count()];
            for cell in geometry.cells() {
                regions[geometry.index(self.cell(cell))] = puzzle.region_of(cell).unwrap_or(0);
            }
            moved = moved.with_regions(&regions).expect(WELL_FORMED);
        }
        let mut constraints: Vec<Constraint> =
            puzzle.constraints().iter().map(|own| own.moved(&|cell| self.cell(cell))).collect::<Option<_>>()?;
        constraints.sort();
        Some(moved.with_constraints(constraints).ok()?.with_metadata_of(puzzle))
    }
}

const WELL_FORMED: &str = "an equivalent of a well-formed puzzle is well formed";

/// Whether the puzzle has cages, regions or constraints, whose shapes only a turn or a mirror image keeps.
pub(super) fn has_shapes(puzzle: &Puzzle) -> bool {
    let has_shape = |constraint: &Constraint| constraint.rule.signature().role != Role::PencilMarks;
    !puzzle.cages().is_empty() || puzzle.has_regions() || puzzle.constraints().iter().any(has_shape)
}

/// Whether only the givens tell one digit from another, so that any [`relabelled`] puzzle is equivalent.
pub(super) fn has_free_digits(puzzle: &Puzzle) -> bool {
    let next = |digit: Digit| digit % puzzle.size() as Digit + 1;
    puzzle.cages().iter().all(|cage| cage.sum().is_none())
        && puzzle.constraints().iter().all(|constraint| constraint.relabelled(&next).as_ref() == Some(constraint))
}

/// The puzzle with another digit for each given.
pub(super) fn relabelled(puzzle: &Puzzle, label: &mut dyn FnMut(Digit) -> Digit) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    puzzle.givens().filled().for_each(|(cell, digit)| givens.set(cell, Some(label(digit))));
    puzzle.with_givens(givens).expect(WELL_FORMED)
}

/// The puzzle with the highest digit for 1, the next for 2 and so on, if each of its clues can say that.
pub(super) fn reversed(puzzle: &Puzzle) -> Option<Puzzle> {
    if puzzle.has_impossible_cage() {
        return None;
    }
    let pair_total = puzzle.size() as u32 + 1;
    let mut cages = puzzle.cages().to_vec();
    for cage in &mut cages {
        cage.set_sum(cage.sum().map(|sum| cage.cells().len() as u32 * pair_total - sum));
    }
    let constraints = puzzle.constraints().iter().map(|own| own.reversed(puzzle.size())).collect::<Option<_>>()?;
    relabelled(puzzle, &mut |digit| pair_total as Digit - digit).with_cages(cages).with_constraints(constraints).ok()
}
