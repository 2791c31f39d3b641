//! A deduction as data.

use std::ops::Deref;
use std::sync::LazyLock;

use itertools::Itertools;

use super::board::{PencilGrid, StatedSum};
use super::effect::{Candidate, Effect, Marks};
use super::scale::Rating;
use super::technique::Technique;
use crate::model::{CellIndex, DigitSet, HouseIndex};

pub struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    pub reason: KeptReason,
}

/// A deduction's reason. Grading makes many deductions and no reasons, so an absent one is small, and reads as empty.
pub struct KeptReason(pub Option<Box<Reason>>);

impl Deref for KeptReason {
    type Target = Reason;

    fn deref(&self) -> &Reason {
        static EMPTY: LazyLock<Reason> = LazyLock::new(Reason::default);
        self.0.as_deref().unwrap_or(&EMPTY)
    }
}

/// What an arrow says of the candidate that it points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// It is then true.
    Forces,
    /// It is then false.
    RulesOut,
}

/// Why a deduction holds.
#[derive(Default)]
pub struct Reason {
    /// The argument, to be followed by ", so" and the effect.
    pub text: String,
    /// The same without the digit that it leads to, where `text` gives it away.
    pub spoiler_free: Option<String>,
    /// The argument in the notation of forums, where the technique and the cells do not say it all.
    pub brief: String,
    /// Whether its conclusion is best told as "at least" and "at most".
    pub sets_bounds: bool,
    /// Where to look, such as "row 3".
    pub area: String,
    pub area_cells: Vec<CellIndex>,
    /// The houses that make up the area, if any do.
    pub houses: Vec<HouseIndex>,
    /// The cells that the argument is about.
    pub cells: Vec<CellIndex>,
    /// The argument relies on every earlier removal of these digits from these cells.
    pub premises: Marks,
    /// The cells whose digits it reckons with.
    pub filled: Vec<CellIndex>,
    /// The indices of the steps that its text names.
    pub cited: Vec<usize>,
    /// The sums that it spells out or cites.
    pub sums: Vec<StatedSum>,
    /// The gist of an argument whose `text` is a list of several lines.
    pub outline: Option<String>,
    /// The arrows of its picture, each from one candidate to another.
    pub links: Vec<(Candidate, LinkKind, Candidate)>,
    /// The candidates of each of two colours.
    pub colours: [Vec<Candidate>; 2],
}

impl Reason {
    pub fn new(text: String, cells: impl IntoIterator<Item = CellIndex>) -> Self {
        Self { text, cells: cells.into_iter().collect(), ..Self::default() }
    }

    /// An argument that is found in these cells alone, and relies on what they cannot be.
    pub fn from_cells(board: &PencilGrid, text: String, cells: Vec<CellIndex>) -> Self {
        Self::new(text, cells.clone()).in_own_cells(board).using_cells(board, cells)
    }

    pub fn spoiler_free(self, text: String) -> Self {
        Self { spoiler_free: Some(text), ..self }
    }

    pub fn in_brief(self, brief: String) -> Self {
        Self { brief, ..self }
    }

    /// Goes on with more words, which bring their own punctuation.
    pub fn then(mut self, text: &str) -> Self {
        self.text += text;
        self
    }

    /// Goes on with a second argument. The area stays.
    pub fn and(mut self, other: Self) -> Self {
        self.text += &format!(". {}", other.text);
        self.brief += &format!("; {}", other.brief);
        self.cells.extend(other.cells);
        self.premises.extend(other.premises);
        self.filled.extend(other.filled);
        self.cited.extend(other.cited);
        self.sums.extend(other.sums);
        self
    }

    /// Draws a chain whose candidates are true and false in turn. The `first` link says which the second is.
    pub fn with_chain(mut self, first: LinkKind, chain: impl IntoIterator<Item = Candidate>) -> Self {
        let second = if first == LinkKind::Forces { LinkKind::RulesOut } else { LinkKind::Forces };
        let kinds = [first, second].into_iter().cycle();
        self.links.extend(chain.into_iter().tuple_windows().zip(kinds).map(|((from, to), kind)| (from, kind, to)));
        self
    }

    pub fn in_area(self, area: String, cells: impl IntoIterator<Item = CellIndex>) -> Self {
        Self { area, area_cells: cells.into_iter().collect(), ..self }
    }

    pub fn in_houses(self, board: &PencilGrid, houses: &[HouseIndex]) -> Self {
        let cells = houses.iter().flat_map(|&house| board.house(house)).copied();
        Self { houses: houses.to_vec(), ..self.in_area(board.house_list(houses), cells) }
    }

    /// Sets the area to the argument's own cells.
    pub fn in_own_cells(self, board: &PencilGrid) -> Self {
        let cells = self.cells.clone();
        self.in_area(board.cell_list(cells.iter().copied()), cells)
    }

    /// Notes that the argument relies on what these cells cannot be.
    pub fn using_cells(mut self, board: &PencilGrid, cells: impl IntoIterator<Item = CellIndex>) -> Self {
        self.premises.extend(cells.into_iter().map(|cell| (cell, board.all_digits())));
        self
    }

    /// Notes that the argument relies on where these digits cannot go in a house.
    pub fn using_house(mut self, board: &PencilGrid, house: HouseIndex, digits: DigitSet) -> Self {
        self.premises.extend(board.house(house).iter().map(|&cell| (cell, digits)));
        self
    }
}
