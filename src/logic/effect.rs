//! Candidates, and what a deduction does to them.

use itertools::Itertools;

use crate::model::{CellIndex, Digit, DigitSet};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Candidate {
    pub cell: CellIndex,
    pub digit: Digit,
}

/// Some digits in each of some cells.
pub type Marks = Vec<(CellIndex, DigitSet)>;

/// The marks with one entry for each cell.
pub fn merged(marks: impl IntoIterator<Item = (CellIndex, DigitSet)>) -> Marks {
    let join = |a: (CellIndex, DigitSet), b: (CellIndex, DigitSet)| {
        if a.0 == b.0 { Ok((a.0, a.1 | b.1)) } else { Err((a, b)) }
    };
    marks.into_iter().sorted_unstable().coalesce(join).collect()
}

/// The digits that any of the marks have.
pub fn digits_in(marks: &Marks) -> DigitSet {
    marks.iter().fold(DigitSet::EMPTY, |digits, mark| digits | mark.1)
}

/// The cells that have the same digits, in reading order.
pub fn by_digits(marks: &Marks) -> Vec<(Vec<CellIndex>, DigitSet)> {
    let cells_with = |digits| marks.iter().filter(|mark| mark.1 == digits).map(|mark| mark.0).sorted().collect();
    marks.iter().map(|mark| mark.1).unique().map(|digits| (cells_with(digits), digits)).collect()
}

/// What a deduction changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Place(Candidate),
    Remove(Marks),
}

impl Effect {
    pub fn removal(Candidate { cell, digit }: Candidate) -> Self {
        Self::Remove(vec![(cell, DigitSet::of(digit))])
    }

    /// The candidates that it strikes out by name.
    pub fn removed(&self) -> impl Iterator<Item = Candidate> {
        let marks = if let Self::Remove(marks) = self { &marks[..] } else { &[] };
        marks.iter().flat_map(|&(cell, digits)| digits.iter().map(move |digit| Candidate { cell, digit }))
    }

    /// Whether it would change the `candidates` of any cell.
    pub fn is_new(&self, candidates: &[DigitSet]) -> bool {
        match self {
            Self::Place(found) => !candidates[found.cell].is_empty(),
            Self::Remove(marks) => marks.iter().any(|&(cell, digits)| candidates[cell].intersects(digits)),
        }
    }

    /// Whether it does all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Place(own), Self::Place(other)) => own == other,
            (Self::Remove(_), Self::Remove(_)) => other.removed().all(|other| self.removed().contains(&other)),
            _ => false,
        }
    }

    /// A placement, or the removals that are among the digits of each cell in `table`, if there are any.
    pub fn within(&self, table: &[DigitSet]) -> Option<Self> {
        let Self::Remove(marks) = self else { return Some(self.clone()) };
        let marks = marks.iter().map(|&(cell, digits)| (cell, digits & table[cell]));
        let marks: Marks = marks.filter(|(_, digits)| !digits.is_empty()).collect();
        (!marks.is_empty()).then_some(Self::Remove(marks))
    }
}
