//! Small sets of clues that cannot all hold.

use itertools::Itertools;

use super::probe::Probe;
use crate::model::{Cell, Grid, Puzzle};

const MOST_CONFLICTS: usize = 3;

/// One thing that a puzzle states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// The given in this cell.
    Given(Cell),
    /// This cage, counted from 0, with its sum.
    Cage(usize),
    /// This constraint, counted from 0.
    Constraint(usize),
}

impl Clue {
    fn touches(self, puzzle: &Puzzle, area: impl Fn(Cell) -> bool) -> bool {
        match self {
            Self::Given(cell) => area(cell),
            Self::Cage(cage) => puzzle.cages()[cage].cells().iter().any(|&cell| area(cell)),
            Self::Constraint(number) => {
                let cells = puzzle.constraints()[number].cells();
                cells.is_empty() || cells.iter().any(|&cell| area(cell))
            }
        }
    }
}

/// Conflicts that share no clue, so that each holds a wrong one of its own, smallest first. The puzzle must have no solution.
pub(super) fn conflicts(puzzle: &Puzzle, probe: &mut Probe) -> Vec<Vec<Clue>> {
    let givens = puzzle.givens().filled().map(|(cell, _)| Clue::Given(cell));
    let cages = (0..puzzle.cages().len()).sorted_by_key(|&cage| puzzle.cages()[cage].cells()[0]);
    let constraints = (0..puzzle.constraints().len()).map(Clue::Constraint);
    let mut clues: Vec<Clue> = cages.map(Clue::Cage).chain(constraints).chain(givens).collect();
    let mut conflicts: Vec<Vec<Clue>> = Vec::new();
    while conflicts.is_empty() || (conflicts.len() < MOST_CONFLICTS && cannot_hold(puzzle, &clues, probe)) {
        let local = neighbourhoods(puzzle, &clues).into_iter().find(|near| cannot_hold(puzzle, near, probe));
        let conflict = minimized(puzzle, local.unwrap_or_else(|| clues.clone()), probe);
        if conflict.is_empty() || probe.is_over() {
            break;
        }
        clues.retain(|clue| !conflict.contains(clue));
        conflicts.push(conflict);
    }
    conflicts.sort_by_key(Vec::len);
    conflicts
}

/// The clues that touch each house and each run of rows or of columns, fewest first.
fn neighbourhoods(puzzle: &Puzzle, clues: &[Clue]) -> Vec<Vec<Clue>> {
    let touching = |area: &dyn Fn(Cell) -> bool| -> Vec<Clue> {
        clues.iter().copied().filter(|clue| clue.touches(puzzle, area)).collect()
    };
    let houses = puzzle.houses().map(|house| touching(&|cell| puzzle.houses_of(cell).contains(&house)));
    let runs = (0..puzzle.size()).tuple_combinations().flat_map(|(first, last)| {
        let run = first..=last;
        [touching(&|cell| run.contains(&cell.row)), touching(&|cell| run.contains(&cell.column))]
    });
    houses.chain(runs).filter(|near| near.len() < clues.len()).unique().sorted_by_key(Vec::len).collect()
}

/// Drops every clue that the conflict can do without.
fn minimized(puzzle: &Puzzle, mut conflict: Vec<Clue>, probe: &mut Probe) -> Vec<Clue> {
    for index in (0..conflict.len()).rev() {
        let clue = conflict.remove(index);
        if !cannot_hold(puzzle, &conflict, probe) {
            conflict.insert(index, clue);
        }
    }
    conflict
}

/// Whether these clues alone are quickly shown to have no solution.
fn cannot_hold(puzzle: &Puzzle, clues: &[Clue], probe: &mut Probe) -> bool {
    if probe.is_over() {
        return false;
    }
    let (mut givens, mut cages, mut constraints) = (Grid::empty(puzzle.geometry()), Vec::new(), Vec::new());
    for &clue in clues {
        match clue {
            Clue::Given(cell) => givens.set(cell, puzzle.givens().get(cell)),
            Clue::Cage(cage) => cages.push(puzzle.cages()[cage].clone()),
            Clue::Constraint(number) => constraints.push(puzzle.constraints()[number].clone()),
        }
    }
    // A negative constraint means what it does only together with its marks, so those come along unnamed.
    let mut marks = puzzle.constraints().to_vec();
    marks.retain(|mark| constraints.iter().any(|own| mark.exempts_from(own)) && !constraints.contains(mark));
    let part = puzzle.with_cages(cages).with_givens(givens);
    part.and_then(|part| part.with_constraints([constraints, marks].concat())).is_ok_and(|part| probe.is_refuted(&part))
}
