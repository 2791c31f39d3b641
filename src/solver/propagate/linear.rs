//! Checks that the totals of the houses and clues agree as a system of linear equations.
//!
//! Bounds cannot see that 30 cells must add up to both an odd and an even number, and search would never finish
//! trying them. A solution satisfies the equations modulo any prime, so a failure modulo one proves that there is none.

use super::model::{Linear, Model};
use super::state::{Conflict, Failure};
use crate::model::{CellIndex, DigitSet};
use crate::solver::limits::Watch;

/// Above any error in a total, so it stands in for exact arithmetic. Its square fits 32 bits.
const LARGE_PRIME: u32 = 32_749;

pub(super) fn check(model: &Model, candidates: &[DigitSet], watch: &Watch) -> Result<(), Failure> {
    check_modulo::<2>(model, candidates, watch)?;
    check_modulo::<3>(model, candidates, watch)?;
    check_modulo::<LARGE_PRIME>(model, candidates, watch)
}

/// Gaussian elimination. A row has a coefficient for each cell, and then the total.
fn check_modulo<const PRIME: u32>(model: &Model, candidates: &[DigitSet], watch: &Watch) -> Result<(), Failure> {
    let house_total = model.geometry.house_total() as i32;
    let houses = model.layout.houses.iter().map(|cells| (cells.iter().map(|&cell| (cell, 1)).collect(), house_total));
    let mut reduced: Vec<(CellIndex, Vec<u32>)> = Vec::new();
    // Cages come first: they do not overlap, so they need no reducing.
    for linear in model.sums.iter().cloned().chain(houses) {
        if watch.is_over() {
            return Err(Failure::Interrupted);
        }
        let mut row = equation::<PRIME>(candidates, linear);
        for (pivot, earlier) in &reduced {
            if row[*pivot] != 0 {
                let (scale, factor) = (earlier[*pivot], PRIME - row[*pivot]);
                row.iter_mut().zip(earlier).for_each(|(own, other)| *own = (*own * scale + other * factor) % PRIME);
            }
        }
        match row.iter().position(|&coefficient| coefficient != 0) {
            Some(pivot) if pivot == candidates.len() => return Err(Conflict::Grid.into()),
            Some(pivot) => reduced.push((pivot, row)),
            None => {}
        }
    }
    Ok(())
}

/// A cell whose candidates all leave one remainder counts as known.
fn equation<const PRIME: u32>(candidates: &[DigitSet], (terms, total): Linear) -> Vec<u32> {
    let mut row = vec![0; candidates.len() + 1];
    let mut rest = total;
    for (cell, coefficient) in terms {
        let remainder = u32::from(candidates[cell].lowest()) % PRIME;
        if candidates[cell].iter().all(|digit| u32::from(digit) % PRIME == remainder) {
            rest -= coefficient * remainder as i32;
        } else {
            row[cell] = coefficient.rem_euclid(PRIME as i32) as u32;
        }
    }
    row[candidates.len()] = rest.rem_euclid(PRIME as i32) as u32;
    row
}
