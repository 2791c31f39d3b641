//! Knuth's Algorithm X. A puzzle becomes an exact cover problem:
//!
//! | Option | Items that it covers |
//! |---|---|
//! | A digit in a cell | The cell, and that digit in each of the cell's houses and in its cage |
//! | A combination for a cage | The cage, and each digit of the cage that the combination leaves out |
//!
//! So the cells of a cage must supply exactly the digits of its combination. A cage with no sum has no
//! combinations, and its digits may stay uncovered. So may those of a pair, where the second cell covers each digit that
//! it rules out for the first. Linear sums and tables are no part of the cover: they are checked as digits are placed.

mod links;

use std::ops::ControlFlow;

use self::links::{Item, Links};
use super::forward_check::ForwardCheck;
use super::interface::Solver;
use super::limits::{Limits, Watch};
use super::outcome::{End, OnSolution, Outcome};
use crate::model::{CellIndex, Condition, Digit, DigitSet, Grid, Lowered, Primitive, Puzzle};

/// Forced steps are not guesses, but on a large grid they take long enough to need their own look at the clock.
/// Constraints can make one step take milliseconds, so with those each step looks.
const STEPS_PER_CHECK: u64 = 128;

/// Covers the item with the fewest options, in each of its ways.
#[derive(Default)]
pub(super) struct Dlx {
    links: Links,
    /// What the first options stand for. The rest are combinations.
    placements: Vec<(CellIndex, Digit)>,
    /// The linear sums and tables, if there are any.
    checked: Option<ForwardCheck>,
    effort: Vec<u64>,
    steps: u64,
    has_constraints: bool,
}

/// The item of a digit, in a run of items for all digits.
fn digit_item(first: Item, digit: Digit) -> Item {
    first + usize::from(digit - 1)
}

/// The digits of a primitive that are covered by a digit in one of its cells.
fn digits_covered(primitive: &Primitive, cell: CellIndex, digit: Digit) -> DigitSet {
    match &primitive.condition {
        Condition::Pair(partners) if cell == primitive.cells[1] => (1..)
            .zip(partners.iter())
            .filter(|(_, partners)| !partners.contains(digit))
            .map(|(first, _)| first)
            .collect(),
        _ => DigitSet::of(digit),
    }
}

impl Dlx {
    fn prepare(&mut self, mut lowered: Lowered) {
        let (size, layout, links) = (lowered.size, lowered.layout, &mut self.links);
        let is_combination = |primitive: &Primitive| matches!(primitive.condition, Condition::Combination(_));
        let is_checked = |own: &mut Primitive| {
            !matches!(own.condition, Condition::Distinct | Condition::Combination(_) | Condition::Pair(_))
        };
        let checked: Vec<Primitive> = lowered.primitives.extract_if(.., is_checked).collect();
        let covered = std::mem::replace(&mut lowered.primitives, checked);

        links.clear();
        let choices: Vec<Item> = covered.iter().map(|own| links.add_items(1, is_combination(own))).collect();
        let first_cell = links.add_items(lowered.candidates.len(), true);
        let house_digits: Vec<Item> = layout.houses.iter().map(|_| links.add_items(size, true)).collect();
        let own_digits: Vec<Item> = covered.iter().map(|own| links.add_items(size, is_combination(own))).collect();

        let mut memberships = vec![Vec::new(); lowered.candidates.len()];
        for (primitive, &first) in covered.iter().zip(&own_digits) {
            primitive.cells.iter().for_each(|&cell| memberships[cell].push((primitive, first)));
        }
        self.placements.clear();
        let mut items = Vec::new();
        for (cell, candidates) in lowered.candidates.iter().enumerate() {
            for digit in candidates.iter() {
                items.extend(layout.houses_of()[cell].iter().map(|&house| digit_item(house_digits[house], digit)));
                for &(primitive, first) in &memberships[cell] {
                    items.extend(digits_covered(primitive, cell, digit).iter().map(|digit| digit_item(first, digit)));
                }
                links.add_option(items.drain(..).chain([first_cell + cell]));
                self.placements.push((cell, digit));
            }
        }
        for ((primitive, choice), first) in covered.iter().zip(choices).zip(own_digits) {
            let Condition::Combination(sets) = &primitive.condition else { continue };
            for combination in sets.list(size, primitive.cells.len()) {
                let left_out = DigitSet::all(size) - combination;
                links.add_option(left_out.iter().map(|digit| digit_item(first, digit)).chain([choice]));
            }
        }
        self.checked = (!lowered.primitives.is_empty()).then(|| ForwardCheck::new(lowered));
    }

    fn cover_rest(&mut self, grid: &mut Grid, watch: &mut Watch, found: &mut OnSolution) -> ControlFlow<End> {
        let Some(item) = self.links.tightest_item() else {
            return found(grid).map_break(|()| End::Stopped);
        };
        self.links.cover(item);
        let mut next = self.links.below(item);
        while let Some(node) = next {
            next = self.links.below(node);
            self.steps += 1;
            let is_check_due = self.has_constraints || self.steps.is_multiple_of(STEPS_PER_CHECK);
            // The last option is forced once the others have failed.
            if (next.is_some() && !watch.guess()) || (is_check_due && watch.is_over()) {
                return ControlFlow::Break(End::Interrupted);
            }
            let placement = self.placements.get(self.links.option_of(node)).copied();
            if let Some((cell, digit)) = placement {
                match &mut self.checked {
                    Some(checked) if checked.allowed(cell, DigitSet::of(digit)).is_empty() => continue,
                    Some(checked) => checked.place(cell, digit),
                    None => {}
                }
                grid.digits_mut()[cell] = digit;
                self.effort[cell] += 1;
            }
            self.links.choose(node);
            self.cover_rest(grid, watch, found)?;
            self.links.unchoose(node);
            if let (Some(checked), Some((cell, _))) = (&mut self.checked, placement) {
                checked.undo(cell);
            }
        }
        self.links.uncover(item);
        ControlFlow::Continue(())
    }
}

impl Solver for Dlx {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        let mut watch = limits.watch();
        self.steps = 0;
        self.has_constraints = !puzzle.constraints().is_empty();
        self.effort = vec![0; puzzle.geometry().cell_count()];
        self.prepare(puzzle.lower());
        let flow = self.cover_rest(&mut puzzle.givens().clone(), &mut watch, on_solution);
        // Givens are options too, but nothing is tried there.
        puzzle.givens().filled().for_each(|(cell, _)| self.effort[puzzle.geometry().index(cell)] = 0);
        Outcome::new(flow.break_value().unwrap_or(End::Exhausted), watch.guesses())
    }

    fn effort(&self) -> Option<Vec<u64>> {
        Some(self.effort.clone())
    }
}
