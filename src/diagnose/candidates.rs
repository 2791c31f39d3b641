//! How many solutions each open candidate would leave as a given.

use rustc_hash::FxHashSet;

use super::probe::Probe;
use crate::model::{Cell, Digit, Grid, Puzzle};
use crate::solver::End;

/// The solutions that have one digit in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct CandidateCount {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
    /// How many there are, or at least.
    pub solutions: u64,
    /// Whether there are no more.
    #[serde(rename = "exact")]
    pub is_exact: bool,
}

impl CandidateCount {
    /// Whether this given would make the puzzle proper.
    pub fn leaves_one(self) -> bool {
        self.is_exact && self.solutions == 1
    }
}

/// Counts up to `most` for each digit of these cells. `end` says whether `sample` holds every solution.
pub(super) fn candidate_counts(
    puzzle: &Puzzle,
    open_cells: &[(Cell, Vec<Digit>)],
    (sample, end): (&[Grid], End),
    most: usize,
    probe: &mut Probe,
) -> Vec<CandidateCount> {
    let mut known = KnownSolutions::new(puzzle.size());
    known.add(sample);
    let mut counts = Vec::new();
    for (cell, digit) in open_cells.iter().flat_map(|(cell, digits)| digits.iter().map(|&digit| (*cell, digit))) {
        let mut solutions = known.count(cell, digit);
        let mut is_exact = end == End::Exhausted;
        if !is_exact && solutions <= most && !probe.is_over() {
            let (found, end) = probe.attempt_list(&puzzle.with_digit(cell, Some(digit)), most.saturating_add(1));
            known.add(&found);
            solutions = solutions.max(found.len());
            is_exact = end == End::Exhausted;
        }
        // It is open because some solution has it, even if no search has had the time to find that again.
        let solutions = solutions.max(1);
        is_exact &= solutions <= most;
        counts.push(CandidateCount { cell, digit, solutions: solutions.min(most) as u64, is_exact });
    }
    counts
}

/// A solution that one search finds counts for all its digits, which spares most of the other searches.
struct KnownSolutions {
    size: usize,
    grids: FxHashSet<Grid>,
    /// For each digit of each cell.
    counts: Vec<usize>,
}

impl KnownSolutions {
    fn new(size: usize) -> Self {
        Self { size, grids: FxHashSet::default(), counts: vec![0; size.pow(3)] }
    }

    fn add(&mut self, solutions: &[Grid]) {
        for solution in solutions {
            if self.grids.insert(solution.clone()) {
                for (cell, digit) in solution.filled() {
                    let slot = self.slot(cell, digit);
                    self.counts[slot] += 1;
                }
            }
        }
    }

    fn count(&self, cell: Cell, digit: Digit) -> usize {
        self.counts[self.slot(cell, digit)]
    }

    fn slot(&self, cell: Cell, digit: Digit) -> usize {
        (cell.row * self.size + cell.column) * self.size + usize::from(digit) - 1
    }
}
