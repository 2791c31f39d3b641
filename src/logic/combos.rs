//! The sets of digits that fill a cage.

use crate::MAX_CAGED_SIZE;
use crate::model::{Digit, DigitSet, combinations};

/// Why [`combos`] cannot answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum CombosError {
    /// No grid of this size has cages.
    #[error("size {size} is not supported with cages: sizes run from 1 to {MAX_CAGED_SIZE}")]
    #[non_exhaustive]
    Size {
        /// The size that was asked for.
        size: usize,
    },
    /// This digit does not occur in a grid of this size.
    #[error("{digit} is not a digit of this grid: digits run from 1 to {size}")]
    #[non_exhaustive]
    Digit {
        /// The digit.
        digit: Digit,
        /// The size of the grid.
        size: usize,
    },
}

/// The sets of digits that fill a cage.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Combos {
    common: Vec<Digit>,
    sets: Vec<Vec<Digit>>,
}

impl Combos {
    /// The sets in dictionary order, each with its digits rising.
    pub fn sets(&self) -> &[Vec<Digit>] {
        &self.sets
    }

    /// The digits that are in every set; none if there are no sets.
    pub fn common(&self) -> &[Digit] {
        &self.common
    }
}

/// Lists the sets of `cells` different digits up to `size` that add up to `sum`, with all of `with` and none of
/// `without`.
///
/// ```
/// let combos = sumoku::logic::combos(8, 3, 9, &[], &[])?;
/// assert_eq!(combos.sets(), [[1, 2, 5], [1, 3, 4]]);
/// assert_eq!(combos.common(), [1]);
/// # Ok::<(), sumoku::logic::CombosError>(())
/// ```
pub fn combos(sum: u32, cells: usize, size: usize, with: &[Digit], without: &[Digit]) -> Result<Combos, CombosError> {
    if !(1..=MAX_CAGED_SIZE).contains(&size) {
        return Err(CombosError::Size { size });
    }
    if let Some(&digit) = with.iter().chain(without).find(|&&digit| !(1..=size).contains(&usize::from(digit))) {
        return Err(CombosError::Digit { digit, size });
    }
    let [with, without]: [DigitSet; 2] = [with, without].map(|digits| digits.iter().copied().collect());
    let mut sets = combinations(DigitSet::all(size) - without, cells, sum);
    sets.retain(|&set| with.is_subset_of(set));
    let common = sets.iter().copied().reduce(|common, set| common & set).unwrap_or_default();
    Ok(Combos { sets: sets.iter().map(|set| set.iter().collect()).collect(), common: common.iter().collect() })
}
