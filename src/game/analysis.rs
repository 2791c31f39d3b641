//! What follows at a glance from the digits on the board. Nothing here looks at the solution.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use sumoku::logic::combos;
use sumoku::{Cage, Cell, Digit, Grid, Puzzle, Violation};

use super::notes::Notes;

/// A rule that the digits on the board break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collision {
    pub cells: Vec<Cell>,
    /// The cage whose sum is wrong or out of reach.
    pub cage: Option<usize>,
    pub text: String,
}

/// Candidates, combinations and collisions for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    size: usize,
    unseen: Vec<Notes>,
    candidates: Vec<Notes>,
    combinations: Vec<Vec<Notes>>,
    collisions: Vec<Collision>,
}

impl Analysis {
    pub fn new(puzzle: &Puzzle, digits: &Grid) -> Self {
        let size = puzzle.size();
        let unseen = puzzle.geometry().cells().map(|cell| unseen_digits(puzzle, digits, cell)).collect_vec();
        let mut candidates = unseen.clone();
        let mut collisions =
            puzzle.violations(digits).iter().filter_map(|broken| collision(puzzle, broken)).collect_vec();
        let mut combinations = vec![Vec::new(); puzzle.cages().len()];
        for (number, cage) in puzzle.cages().iter().enumerate() {
            let Some(rest) = Rest::of(cage, digits) else { continue };
            let index = |cell: &Cell| cell.row * size + cell.column;
            let mut options = rest.blanks.iter().map(|cell| candidates[index(cell)]).collect_vec();
            combinations[number] = fill(&mut options, rest.sum);
            rest.blanks.iter().zip(options).for_each(|(cell, digits)| candidates[index(cell)] = digits);
            if combinations[number].is_empty() && !rest.blanks.is_empty() && !rest.is_in_reach(size) {
                let text = format!("the cage at {} can no longer total {}", cage.cells()[0], cage.sum().unwrap_or(0));
                collisions.push(Collision { cells: cage.cells().to_vec(), cage: Some(number), text });
            }
        }
        Self { size, unseen, candidates, combinations, collisions }
    }

    /// Whether a digit already stands in one of a cell's houses or in its cage.
    pub fn is_blocked(&self, cell: Cell, digit: Digit) -> bool {
        !self.unseen[cell.row * self.size + cell.column].contains(digit)
    }

    /// The digits that a blank's houses and cage, with its sum, still allow.
    pub fn candidates(&self, cell: Cell) -> Notes {
        self.candidates[cell.row * self.size + cell.column]
    }

    /// The sets of digits that can still fill the blanks of a cage with a sum.
    pub fn combinations(&self, cage: usize) -> &[Notes] {
        &self.combinations[cage]
    }

    pub fn collisions(&self) -> &[Collision] {
        &self.collisions
    }
}

/// The digits that are in none of a cell's houses, nor in its cage.
fn unseen_digits(puzzle: &Puzzle, digits: &Grid, cell: Cell) -> Notes {
    let geometry = puzzle.geometry();
    let cage = puzzle.cage_of(cell).map_or(&[][..], |cage| puzzle.cages()[cage].cells());
    let peers = geometry.houses_of(cell).flat_map(|house| geometry.cells_of(house)).chain(cage.iter().copied());
    Notes::all(puzzle.size()).minus(peers.filter_map(|peer| digits.get(peer)).collect())
}

fn collision(puzzle: &Puzzle, violation: &Violation) -> Option<Collision> {
    let (cells, cage) = match *violation {
        Violation::RepeatInHouse { cells, .. } | Violation::RepeatInCage { cells, .. } => (cells.to_vec(), None),
        Violation::WrongSum { cage, .. } => (puzzle.cages()[cage].cells().to_vec(), Some(cage)),
        _ => return None,
    };
    Some(Collision { cells, cage, text: violation.to_string() })
}

/// The part of a cage that is still to be filled.
pub struct Rest {
    pub blanks: Vec<Cell>,
    /// What the blanks must add up to; 0 if the digits already reach or pass the cage's sum.
    pub sum: u32,
    placed: Vec<Digit>,
}

impl Rest {
    /// `None` for a cage with no sum.
    pub fn of(cage: &Cage, digits: &Grid) -> Option<Self> {
        let placed = cage.cells().iter().filter_map(|&cell| digits.get(cell));
        Some(Self {
            blanks: cage.cells().iter().copied().filter(|&cell| digits.get(cell).is_none()).collect(),
            sum: cage.sum()?.saturating_sub(placed.clone().map(u32::from).sum()),
            placed: placed.collect(),
        })
    }

    /// Whether digits that the cage has not used can make the sum, whatever stands outside it.
    fn is_in_reach(&self, size: usize) -> bool {
        let sets = combos(self.sum, self.blanks.len(), size, &[], &self.placed);
        sets.is_ok_and(|found| !found.sets().is_empty())
    }
}

/// The sets of different digits, one from each of `options`, that make `sum`. Drops the options that none of them uses.
fn fill(options: &mut [Notes], sum: u32) -> Vec<Notes> {
    // Layer `n` holds the sets that the first `n` cells can take.
    let mut layers = vec![FxHashSet::from_iter([Notes::NONE])];
    for (layer, &digits) in options.iter().enumerate() {
        let grown = layers[layer].iter().flat_map(|&set| digits.minus(set).iter().map(move |digit| set.with(digit)));
        layers.push(grown.filter(|set| set.sum() <= sum).collect());
    }
    let mut useful: BTreeSet<Notes> = layers.pop().into_iter().flatten().filter(|set| set.sum() == sum).collect();
    let sets = useful.iter().copied().sorted_by(|a, b| a.iter().cmp(b.iter())).collect();
    for (digits, layer) in options.iter_mut().zip(layers).rev() {
        let steps = useful.iter().flat_map(|&set| set.iter().map(move |digit| (digit, set.without(digit))));
        let steps = steps.filter(|(digit, before)| digits.contains(*digit) && layer.contains(before)).collect_vec();
        *digits = steps.iter().map(|&(digit, _)| digit).collect();
        useful = steps.iter().map(|&(_, before)| before).collect();
    }
    sets
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn filling_agrees_with_trying_every_digit(
            options in prop::collection::vec(prop::collection::vec(1..=9u8, 0..7), 1..5),
            sum in 1..28u32,
        ) {
            let mut options: Vec<Notes> = options.into_iter().map(Notes::from_iter).collect();
            let fillings = options.iter().map(|digits| digits.iter().collect_vec()).multi_cartesian_product();
            let fillings = fillings
                .filter(|digits| digits.iter().all_unique() && Notes::from_iter(digits.clone()).sum() == sum)
                .collect_vec();
            let sets = fillings.iter().map(|digits| digits.iter().copied().sorted().collect_vec()).sorted().dedup();
            prop_assert_eq!(fill(&mut options, sum), sets.map(Notes::from_iter).collect_vec());
            for (cell, kept) in options.into_iter().enumerate() {
                prop_assert_eq!(kept, fillings.iter().map(|digits| digits[cell]).collect());
            }
        }
    }
}
