//! Cages to cut in two, so that an ambiguous killer needs no given.

use itertools::Itertools;

use super::probe::Probe;
use crate::model::{Cage, Cell, Grid, Puzzle};
use crate::solver::End;

/// The largest part that is cut off. With the rest, that covers every split of nine cells.
const LARGEST_PART: usize = 4;

/// How many splits are put to the solver in search of those that make a puzzle unique alone, and of the next of several.
const MOST_TRIED_ALONE: usize = 200;
const MOST_TRIED_IN_TURN: usize = 12;

/// Some cells of a cage become a cage of their own. Both parts are connected.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Split {
    /// The cage, counted from 0.
    pub cage: usize,
    /// The cells that leave it.
    pub cells: Vec<Cell>,
    /// Their sum, which the cage's own loses.
    pub sum: u32,
}

impl Split {
    /// The new cage comes last, so the others keep their numbers.
    fn applied_to(&self, puzzle: &Puzzle) -> Puzzle {
        let mut cages = puzzle.cages().to_vec();
        let whole = &puzzle.cages()[self.cage];
        cages[self.cage] = Cage::new(rest(whole, &self.cells), whole.sum().map(|sum| sum - self.sum));
        cages.push(Cage::new(self.cells.iter().copied(), Some(self.sum)));
        puzzle.with_cages(cages)
    }

    /// A cage of one cell is a given in all but name.
    fn leaves_single(&self) -> bool {
        self.cells.len() == 1
    }
}

/// The splits of which any one leaves exactly one solution, those without a one-cell cage first.
///
/// Each is solved, since digits in different parts of a cage no longer need differ.
pub(super) fn single_splits(puzzle: &Puzzle, sample: &[Grid], probe: &mut Probe) -> Vec<Split> {
    let mut splits = candidates(puzzle, sample, probe);
    splits.retain(|&(_, kept)| kept == 1);
    let splits = splits.into_iter().map(|(split, _)| split).take(MOST_TRIED_ALONE);
    splits.filter(|split| probe.is_proper(&split.applied_to(puzzle))).collect()
}

/// Splits of different cages that together leave exactly one solution, if any are found. Each leaves as few as it can.
pub(super) fn combined_splits(puzzle: &Puzzle, sample: &[Grid], probe: &mut Probe) -> Option<Vec<Split>> {
    let (mut draft, mut sample, mut made) = (puzzle.clone(), sample.to_vec(), Vec::<Split>::new());
    while sample.len() > 1 {
        let mut splits = candidates(&draft, &sample, probe);
        splits.retain(|(split, _)| split.cage < puzzle.cages().len() && made.iter().all(|own| own.cage != split.cage));
        let (split, fewer) = splits.into_iter().take(MOST_TRIED_IN_TURN).find_map(|(split, _)| {
            let (fewer, end) = probe.attempt_list(&split.applied_to(&draft), sample.len());
            (end == End::Exhausted).then_some((split, fewer))
        })?;
        (draft, sample) = (split.applied_to(&draft), fewer);
        made.push(split);
    }
    (made.len() > 1).then_some(made)
}

/// The splits that some of the solutions keep and some do not, each with how many do. The best come first.
fn candidates(puzzle: &Puzzle, sample: &[Grid], probe: &mut Probe) -> Vec<(Split, usize)> {
    let mut splits = Vec::new();
    for (number, cage) in puzzle.cages().iter().enumerate() {
        for cells in parts(cage) {
            if probe.is_over() {
                return Vec::new();
            }
            let mut solutions_by_sum = vec![0; cells.len() * puzzle.size() + 1];
            for solution in sample {
                let digits = cells.iter().filter_map(|&cell| solution.get(cell));
                solutions_by_sum[digits.map(usize::from).sum::<usize>()] += 1;
            }
            let telling = (0..).zip(solutions_by_sum).filter(|(_, kept)| (1..sample.len()).contains(kept));
            splits.extend(telling.map(|(sum, kept)| (Split { cage: number, cells: cells.clone(), sum }, kept)));
        }
    }
    splits.sort_by_key(|(split, kept)| (split.leaves_single(), *kept));
    splits
}

/// The smaller part of each way to cut a cage into two connected ones.
fn parts(cage: &Cage) -> Vec<Vec<Cell>> {
    let all = cage.cells();
    let is_connected = |cells: &[Cell]| Cage::new(cells.iter().copied(), None).parts().len() == 1;
    let mut parts: Vec<Vec<Cell>> =
        (1..=LARGEST_PART.min(all.len() / 2)).flat_map(|len| all.iter().copied().combinations(len)).collect();
    // Of two halves, the one with the first cell stands for both.
    parts.retain(|part| 2 * part.len() < all.len() || part[0] == all[0]);
    parts.retain(|part| is_connected(part) && is_connected(&rest(cage, part)));
    parts
}

fn rest(cage: &Cage, part: &[Cell]) -> Vec<Cell> {
    cage.cells().iter().copied().filter(|cell| !part.contains(cell)).collect()
}
