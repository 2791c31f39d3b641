//! One filter for any primitive.

use smallvec::SmallVec;

use super::linear::{self, Term, mirror_offset, oriented};
use super::{cage, matching, table};
use crate::model::{Combinations, Condition, DigitSet};

/// Removes candidates that the condition cannot use. `None` if it cannot hold, which leaves them in any state.
///
/// It is exact, except that a linear sum is held only to its bounds, an automaton waits until few fillings are left, and
/// a table may keep too much where it reads an open cell twice. With one open cell at most, it is always exact.
pub(crate) fn filter(condition: &Condition, size: usize, cells: &mut [DigitSet]) -> Option<()> {
    match condition {
        _ if cells.contains(&DigitSet::EMPTY) => return None,
        Condition::Distinct => matching::filter(cells)?,
        Condition::Combination(Combinations::WithSum(sum)) => _ = cage::filter(size, cells, *sum as i32)?,
        Condition::Combination(Combinations::Listed(sets)) => _ = cage::filter_among(sets, cells)?,
        Condition::Linear { coefficients, total } => filter_linear(size, coefficients, *total, cells)?,
        Condition::Pair(partners) => [cells[0], cells[1]] = filter_pair(partners, [cells[0], cells[1]]),
        Condition::Cases(cases) => table::filter_cases(cases, cells),
        Condition::Table(diagram) => table::filter_diagram(diagram, cells),
        Condition::Automaton(automaton) => table::filter_automaton(automaton, cells)?,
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
