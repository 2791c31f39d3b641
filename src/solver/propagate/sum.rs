//! Filtering of a linear equation: exact when few cells are open, and by bounds otherwise.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::cage;
use super::model::{Model, Part};
use super::state::{Conflict, SearchState, is_open};
use crate::filters::linear::{self, Term, mirror_offset, oriented};
use crate::filters::short_sum::{self, Distinct};
use crate::model::{CellIndex, Combinations, DigitSet};

/// Removes candidates with which the parts cannot make the total.
pub(super) fn apply(state: &mut SearchState, model: &Model, parts: &[Part], total: i32) -> Result<(), Conflict> {
    let size = model.size();
    let (mut open, mut terms) = (SmallVec::<[CellIndex; 12]>::new(), SmallVec::<[Term; 12]>::new());
    let (mut rest, mut offset) = (total, 0);
    for (part, &Part { ref cells, coefficient }) in parts.iter().enumerate() {
        for &cell in cells {
            let digits = state.candidates()[cell];
            if is_open(digits) {
                open.push(cell);
                terms.push(Term { digits: oriented(size, coefficient, digits), weight: coefficient.abs(), part });
                offset += mirror_offset(size, coefficient);
            } else {
                rest -= coefficient * i32::from(digits.lowest());
            }
        }
    }
    match &mut terms[..] {
        [first, .., last] if first.part == last.part && first.weight == 1 => {
            let total = u32::try_from(rest * parts[first.part].coefficient).map_err(|_| Conflict::Grid)?;
            return cage::apply(state, model, &open, Some(&Combinations::WithSum(total)));
        }
        terms if terms.len() <= 3 && terms.iter().all(|term| term.weight == 1) => filter_exactly(terms, rest + offset),
        terms => linear::filter(terms, rest + offset),
    }
    .ok_or(Conflict::Grid)?;
    for (&cell, term) in open.iter().zip(&terms) {
        state.keep(model, cell, oriented(size, parts[term.part].coefficient, term.digits))?;
    }
    Ok(())
}

fn filter_exactly(terms: &mut [Term], total: i32) -> Option<()> {
    let differ = |a: usize, b: usize| b < terms.len() && terms[a].part == terms[b].part;
    let distinct = Distinct { first_second: differ(0, 1), first_third: differ(0, 2), second_third: differ(1, 2) };
    let mut cells: ArrayVec<DigitSet, 3> = terms.iter().map(|term| term.digits).collect();
    short_sum::filter(&mut cells, total, distinct)?;
    terms.iter_mut().zip(cells).for_each(|(term, digits)| term.digits = digits);
    Some(())
}
