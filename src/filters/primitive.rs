//! One filter for any primitive.

use smallvec::{SmallVec, smallvec};

use super::linear::{self, Term, mirror_offset, oriented};
use super::{cage, matching};
use crate::model::{Automaton, Combinations, Condition, Diagram, DigitSet, State};

/// An automaton is run on each filling of its cells, once there are no more than this.
pub(crate) const MOST_FILLINGS: usize = 256;

/// Removes candidates that the condition cannot use. `None` if it cannot hold, which leaves them in any state.
///
/// It is exact, except that a linear sum is held only to its bounds, and an automaton waits until few fillings are left.
/// So it always fails on digits that break the condition.
pub(crate) fn filter(condition: &Condition, size: usize, cells: &mut [DigitSet]) -> Option<()> {
    match condition {
        _ if cells.contains(&DigitSet::EMPTY) => return None,
        Condition::Distinct => matching::filter(cells)?,
        Condition::Combination(Combinations::WithSum(sum)) => _ = cage::filter(size, cells, *sum as i32)?,
        Condition::Combination(Combinations::Listed(sets)) => _ = cage::filter_among(sets, cells)?,
        Condition::Linear { coefficients, total } => filter_linear(size, coefficients, *total, cells)?,
        Condition::Pair(partners) => [cells[0], cells[1]] = filter_pair(partners, [cells[0], cells[1]]),
        Condition::Table(diagram) => filter_table(diagram, cells),
        Condition::Automaton(automaton) => filter_automaton(automaton, cells),
    }
    (!cells.contains(&DigitSet::EMPTY)).then_some(())
}

fn filter_linear(size: usize, coefficients: &[i32], mut total: i32, cells: &mut [DigitSet]) -> Option<()> {
    let mut terms: SmallVec<[Term; 12]> = SmallVec::new();
    for (part, (&coefficient, &digits)) in coefficients.iter().zip(&*cells).enumerate() {
        terms.push(Term { digits: oriented(size, coefficient, digits), weight: coefficient.abs(), part });
        total += mirror_offset(size, coefficient);
    }
    linear::filter(&mut terms, total)?;
    for ((digits, &coefficient), term) in cells.iter_mut().zip(coefficients).zip(terms) {
        *digits = oriented(size, coefficient, term.digits);
    }
    Some(())
}

fn filter_pair(partners: &[DigitSet], [first, second]: [DigitSet; 2]) -> [DigitSet; 2] {
    first.iter().fold([DigitSet::EMPTY; 2], |kept @ [firsts, seconds], digit| {
        let partners = partners[usize::from(digit - 1)] & second;
        if partners.is_empty() { kept } else { [firsts | DigitSet::of(digit), seconds | partners] }
    })
}

/// Marks the nodes that the root reaches, and then keeps the edges from those that lead on to the sink.
fn filter_table(diagram: &Diagram, cells: &mut [DigitSet]) {
    let mut is_reached: SmallVec<[bool; 256]> = smallvec![false; diagram.root as usize + 1];
    let mut leads_on = is_reached.clone();
    (is_reached[diagram.root as usize], leads_on[Diagram::SINK as usize]) = (true, true);
    for (edges, &digits) in diagram.layers.iter().zip(&*cells) {
        for edge in edges {
            is_reached[edge.to as usize] |= is_reached[edge.from as usize] & edge.digits.intersects(digits);
        }
    }
    for (edges, digits) in diagram.layers.iter().zip(cells).rev() {
        let mut kept = DigitSet::EMPTY;
        for edge in edges {
            if is_reached[edge.from as usize] & leads_on[edge.to as usize] & edge.digits.intersects(*digits) {
                leads_on[edge.from as usize] = true;
                kept |= edge.digits;
            }
        }
        *digits &= kept;
    }
}

fn filter_automaton(automaton: &Automaton, cells: &mut [DigitSet]) {
    let fillings = cells.iter().fold(1, |fillings: usize, digits| fillings.saturating_mul(digits.len()));
    if fillings <= MOST_FILLINGS {
        let mut used = vec![DigitSet::EMPTY; cells.len()];
        mark_accepted(automaton, automaton.start, 0, cells, &mut used);
        cells.copy_from_slice(&used);
    }
}

/// Adds to `used` the digits, from `place` on, that lead from `state` to one that is accepted. Gives whether any do.
fn mark_accepted(automaton: &Automaton, state: State, place: usize, cells: &[DigitSet], used: &mut [DigitSet]) -> bool {
    let Some(digits) = cells.get(place) else { return (automaton.accepts)(state) };
    let mut is_accepted = false;
    for digit in digits.iter() {
        if let Some(next) = (automaton.read)(state, place, digit)
            && mark_accepted(automaton, next, place + 1, cells, used)
        {
            used[place] |= DigitSet::of(digit);
            is_accepted = true;
        }
    }
    is_accepted
}
