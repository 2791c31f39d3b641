//! Two slips at once. There are too many pairs to try them all, but a pair must touch every conflict.

use itertools::Itertools;

use super::conflict::Clue;
use super::contradiction::SumCoverage;
use super::probe::{Probe, with_sums};
use super::repair::{Change, cages_in_pieces, moves, reach, sums, swaps};
use crate::model::Puzzle;

/// How many pairs with a moved cell or a swap are tried, likeliest first.
const MOST_TRIED: usize = 1500;

/// Only sums that stand side by side are tried as swapped.
const UNLIKELIEST_SWAP: usize = 2;

/// Pairs of changes to the cages that give a unique solution, likeliest first. The sums must cover the grid.
pub(super) fn double_repairs(puzzle: &Puzzle, conflicts: &[Vec<Clue>], probe: &mut Probe) -> Vec<[Change; 2]> {
    let Some(shortfall) = SumCoverage::of(puzzle).shortfall().filter(|_| !conflicts.is_empty()) else {
        return Vec::new();
    };
    let search = PairSearch { puzzle, conflicts, shortfall };
    let mut pairs = search.two_sums(probe);
    pairs.extend(search.others(probe));
    let mut found = Vec::new();
    for pair @ [first, second] in pairs {
        if probe.is_over() {
            break;
        }
        let changed = second.applied_to(&first.applied_to(puzzle));
        if probe.is_proper(&changed) {
            found.push((cages_in_pieces(&changed), pair));
        }
    }
    found.sort_by_key(|&(pieces, pair)| (pieces, search.unlikelihood(pair)));
    found.into_iter().map(|(_, pair)| pair).collect()
}

/// A change, with what it takes to choose among pairs of them.
#[derive(Clone, Copy)]
struct Slip {
    change: Change,
    /// One bit for each conflict that it touches.
    conflicts: u32,
    unlikelihood: usize,
}

struct PairSearch<'a> {
    puzzle: &'a Puzzle,
    conflicts: &'a [Vec<Clue>],
    /// What the pair must add to the total of the sums.
    shortfall: i64,
}

impl PairSearch<'_> {
    fn two_sums(&self, probe: &mut Probe) -> Vec<[Change; 2]> {
        let mut pairs = Vec::new();
        for ((one, first), (other, second)) in sums(self.puzzle).tuple_combinations() {
            if probe.is_over() {
                break;
            }
            if !self.touches_all(self.conflicts_of([one, other]))
                || probe.is_refuted(&with_sums(self.puzzle, &[(one, None), (other, None)]))
            {
                continue;
            }
            let total = i64::from(first) + i64::from(second) + self.shortfall;
            let splits = reach(self.puzzle, one).cartesian_product(reach(self.puzzle, other));
            let splits = splits.filter(|&(sum, rest)| i64::from(sum + rest) == total && sum != first && rest != second);
            pairs.extend(
                splits.map(|(sum, rest)| [Change::Sum { cage: one, sum }, Change::Sum { cage: other, sum: rest }]),
            );
        }
        pairs
    }

    /// A move or a swap, with the sum that mends the total or, if the total is right, with another move or swap.
    fn others(&self, probe: &mut Probe) -> Vec<[Change; 2]> {
        let puzzle = self.puzzle;
        let near_swaps = swaps(puzzle).filter(|swap| swap.unlikelihood(puzzle) <= UNLIKELIEST_SWAP);
        let neutral = moves(puzzle).chain(near_swaps).map(|change| self.slip(change)).collect_vec();
        if self.shortfall == 0 {
            return self.likeliest(neutral.into_iter().tuple_combinations(), probe);
        }
        let mended = |(cage, typed): (usize, u32)| {
            let sum = u32::try_from(i64::from(typed) + self.shortfall).ok().filter(|&sum| sum > 0)?;
            Some(self.slip(Change::Sum { cage, sum }))
        };
        self.likeliest(sums(puzzle).filter_map(mended).cartesian_product(neutral), probe)
    }

    fn slip(&self, change: Change) -> Slip {
        let conflicts = self.conflicts_of(change.cages(self.puzzle));
        Slip { change, conflicts, unlikelihood: change.unlikelihood(self.puzzle) }
    }

    /// The pairs that are worth a search, out of what can be millions.
    fn likeliest(&self, pairs: impl Iterator<Item = (Slip, Slip)>, probe: &mut Probe) -> Vec<[Change; 2]> {
        pairs
            .filter(|(first, second)| self.touches_all(first.conflicts | second.conflicts))
            .take_while(|_| !probe.is_over())
            .map(|(first, second)| (first.unlikelihood + second.unlikelihood, [first.change, second.change]))
            .filter(|&(_, pair)| self.are_independent(pair))
            .enumerate()
            .k_smallest_by_key(MOST_TRIED, |&(place, (unlikelihood, _))| (unlikelihood, place))
            .map(|(_, (_, pair))| pair)
            .collect()
    }

    /// Whether each change still means what it says after the other.
    fn are_independent(&self, pair: [Change; 2]) -> bool {
        let [first, second] = pair.map(|change| change.cages(self.puzzle));
        match pair {
            [Change::Move { cell: one, .. }, Change::Move { cell: other, .. }] => {
                let left = self.puzzle.cage_of(one).filter(|&cage| Some(cage) == self.puzzle.cage_of(other));
                one != other && left.is_none_or(|cage| self.puzzle.cages()[cage].cells().len() > 2)
            }
            [Change::Move { .. }, _] | [_, Change::Move { .. }] => true,
            _ => !first.iter().any(|cage| second.contains(cage)),
        }
    }

    /// One bit for each conflict that holds one of the cages.
    fn conflicts_of(&self, cages: impl IntoIterator<Item = usize>) -> u32 {
        let place = |cage| self.conflicts.iter().position(|conflict| conflict.contains(&Clue::Cage(cage)));
        cages.into_iter().filter_map(place).fold(0, |bits, place| bits | 1 << place)
    }

    fn touches_all(&self, conflicts: u32) -> bool {
        conflicts.count_ones() as usize == self.conflicts.len()
    }

    fn unlikelihood(&self, pair: [Change; 2]) -> usize {
        pair.iter().map(|change| change.unlikelihood(self.puzzle)).sum()
    }
}
