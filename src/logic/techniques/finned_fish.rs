//! A fish with a few places too many, its fins. What the fish would remove goes all the same if it sees every fin.

use itertools::Itertools;

use super::HouseCount;
use super::covers::each_cover;
use crate::bits::bits;
use crate::logic::board::{PencilGrid, Places};
use crate::logic::deduction::Reason;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique::{self, *};
use crate::logic::wording::symbol;
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex};

/// An X-wing shares its rung with the skyscraper, and is as hard as a chain with a group of places.
const X_WING_SURCHARGE: Rating = 3;

struct FinnedFish {
    digit: Digit,
    bases: Vec<HouseIndex>,
    covers: Vec<HouseIndex>,
    /// The places of a base that lie in the covers.
    covered: Places,
}

/// Fish of `count` lines, from 2 to 4. Each is found from a candidate that it removes: without the places that this
/// sees, the bases would have too few crossing lines left.
pub fn find(state: &State, HouseCount(count): HouseCount, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let (rows, columns) = (0, board.size);
    for digit in sink.changes().digits.iter() {
        for loser in state.screens.strays(board, digit).iter() {
            board.check_time()?;
            let (row, column) = (loser / board.size, loser % board.size);
            for (first_base, own_base, first_cover, own_cover) in
                [(rows, row, columns, column), (columns, column, rows, row)]
            {
                let unseen =
                    |line: usize| board.places(first_base + line, digit) & !board.seen_from(loser)[first_base + line];
                let places = (0..board.size).map(|line| if line == own_base { 0 } else { unseen(line) });
                each_cover(places, count, count - 1, |base, cover| {
                    let covered = cover | 1 << own_cover;
                    let bases = bits(base).map(|line| first_base + line).collect();
                    let covers = bits(covered).map(|line| first_cover + line).collect();
                    FinnedFish { digit, bases, covers, covered }.offer(board, sink)
                })?;
            }
        }
    }
    CONTINUE
}

impl FinnedFish {
    fn fins(&self, board: &PencilGrid) -> Vec<CellIndex> {
        let fins =
            self.bases.iter().flat_map(|&line| board.cells_at(line, board.places(line, self.digit) & !self.covered));
        fins.collect()
    }

    fn offer(&self, board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
        let fins = self.fins(board);
        let body = || self.bases.iter().map(|&line| board.places(line, self.digit) & self.covered);
        if fins.is_empty() || body().fold(0, |all, places| all | places) != self.covered {
            return CONTINUE;
        }
        let outside = (board.cells_in(&self.covers) - board.cells_in(&self.bases)) & board.cells_with(self.digit);
        let marks = board.marks(board.seeing(outside, fins.iter().copied()).iter(), DigitSet::of(self.digit));
        let is_sashimi = body().any(|places| places.count_ones() < 2);
        let (technique, surcharge) = classify(self.bases.len(), is_sashimi);
        sink.remove(technique, surcharge, marks, || self.reason(board, &fins))
    }

    fn reason(&self, board: &PencilGrid, fins: &[CellIndex]) -> Reason {
        let (digit, fin) = (symbol(self.digit), if fins.len() == 1 { "fin" } else { "fins" });
        let text = format!(
            "In {}, {digit} can only go in {}, or in the {fin} {}. Either a fin is {digit}, or that gives each of those its {digit}",
            board.house_list(&self.bases),
            board.house_list(&self.covers),
            board.cell_list(fins.iter().copied().sorted())
        );
        let cells = self.bases.iter().flat_map(|&line| board.cells_for(line, self.digit));
        let reason = Reason::new(text, cells).in_houses(board, &self.bases);
        self.bases.iter().fold(reason, |reason, &line| reason.using_house(board, line, DigitSet::of(self.digit)))
    }
}

fn classify(lines: usize, is_sashimi: bool) -> (Technique, Rating) {
    match (lines, is_sashimi) {
        (2, false) => (FinnedXWing, X_WING_SURCHARGE),
        (2, true) => (SashimiXWing, X_WING_SURCHARGE),
        (3, false) => (FinnedSwordfish, 0),
        (3, true) => (SashimiSwordfish, 1),
        (_, false) => (FinnedJellyfish, 0),
        (_, true) => (SashimiJellyfish, 1),
    }
}
