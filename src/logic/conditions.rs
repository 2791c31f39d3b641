//! The few facts about its cells that an argument needs, out of all their candidates.

use itertools::Itertools;

use super::board::PencilGrid;
use super::deduction::Reason;
use super::effect::{Candidate, Marks, by_digits};
use super::wording::{braced, list, one_of};
use crate::model::{CellIndex, DigitSet};

/// A cell with more candidates is described by those that it lacks.
const MOST_CANDIDATES_QUOTED: usize = 4;

pub struct Conditions {
    /// What a reader who knows only these conditions takes each cell to hold.
    pub assumed: Vec<DigitSet>,
    /// "r1c1 {1,2} and no 3 in r1c2".
    text: String,
    premises: Marks,
}

impl Conditions {
    /// Widens what the `cells` can hold towards what goes without saying, `plain`, as long as the argument `holds`.
    pub fn new(
        board: &PencilGrid,
        cells: &[CellIndex],
        plain: &[DigitSet],
        holds: &dyn Fn(&[DigitSet]) -> bool,
    ) -> Self {
        let actual = cells.iter().map(|&cell| board.possible(cell)).collect_vec();
        let mut assumed = actual.clone();
        for index in (0..cells.len()).sorted_by_key(|&index| actual[index].len()).rev() {
            let mut widen = |digits: DigitSet| {
                let before = assumed[index];
                assumed[index] |= digits;
                if assumed[index] != before && !(board.stated.is_some() && holds(&assumed)) {
                    assumed[index] = before;
                }
            };
            widen(plain[index]);
            if actual[index].len() > MOST_CANDIDATES_QUOTED {
                plain[index].iter().map(DigitSet::of).for_each(widen);
            }
        }
        let (mut phrases, mut quoted, mut lacking) = (Vec::new(), Marks::new(), Marks::new());
        for (index, &cell) in cells.iter().enumerate() {
            match (plain[index] - assumed[index], board.digit(cell)) {
                (absent, _) if absent.is_empty() => {}
                (_, Some(digit)) => phrases.push(board.statement(Candidate { cell, digit })),
                (absent, None) if absent.len() < actual[index].len() => lacking.push((cell, absent)),
                _ => quoted.push((cell, actual[index])),
            }
        }
        for (cells, digits) in by_digits(&quoted) {
            phrases.push(format!("{} {}", cells.iter().map(|&cell| board.cell_name(cell)).join("/"), braced(digits)));
        }
        for (cells, digits) in by_digits(&lacking) {
            phrases.push(format!("no {} in {}", one_of(digits), board.cell_choice(cells)));
        }
        let premises = cells.iter().zip(&assumed).map(|(&cell, &kept)| (cell, board.all_digits() - kept)).collect();
        Self { assumed, text: list(phrases, "and"), premises }
    }

    /// Goes on from a reason with the conditions, if there are any, between an `opening` and a `closing`.
    pub fn after(&self, mut reason: Reason, opening: &str, closing: &str) -> Reason {
        reason.premises.extend(&self.premises);
        if self.text.is_empty() { reason } else { reason.then(&format!("{opening}{}{closing}", self.text)) }
    }
}
