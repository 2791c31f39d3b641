//! The law of leftovers. Some rows hold the same digits as so many regions of a jigsaw, so the cells that lie only in
//! the rows hold the same digits as those that lie only in the regions. Columns do likewise.

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::{Candidate, digits_in};
use crate::logic::notation;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::technique::Technique;
use crate::logic::wording::{capitalized, one_of, symbol};
use crate::model::{CellIndex, DigitSet, HouseIndex};

/// The most cells on each side.
const MOST_LEFTOVERS: usize = 6;

struct Leftovers {
    lines: Vec<HouseIndex>,
    regions: Vec<HouseIndex>,
    /// The cells that lie only in the lines, and those that lie only in the regions.
    sides: [Vec<CellIndex>; 2],
}

pub fn find(board: &PencilGrid, sink: &mut DeductionSink) -> Flow {
    if !board.puzzle.has_regions() {
        return CONTINUE;
    }
    for length in 1..board.size {
        for lines in board.line_runs(length) {
            let leftovers = Leftovers::new(board, lines);
            if (1..=MOST_LEFTOVERS).contains(&leftovers.sides[0].len()) {
                let [innies, outies] = &leftovers.sides;
                leftovers.compare(board, innies, outies, sink)?;
                leftovers.compare(board, outies, innies, sink)?;
            }
        }
    }
    CONTINUE
}

impl Leftovers {
    /// Sets the lines against the regions that overlap them most.
    fn new(board: &PencilGrid, lines: Vec<HouseIndex>) -> Self {
        let overlap =
            |&region: &HouseIndex| lines.iter().map(|&line| board.overlap(region, line).count_ones()).sum::<u32>();
        let regions =
            (2 * board.size..3 * board.size).sorted_by_key(overlap).rev().take(lines.len()).sorted().collect_vec();
        let (in_lines, in_regions) = (board.cells_in(&lines), board.cells_in(&regions));
        Self { lines, regions, sides: [in_lines - in_regions, in_regions - in_lines].map(|side| side.iter().collect()) }
    }

    /// What the digits of the `known` side mean for the `other`.
    fn compare(&self, board: &PencilGrid, known: &[CellIndex], other: &[CellIndex], sink: &mut DeductionSink) -> Flow {
        let surcharge = 2 * (known.len() - 1) as Rating;
        let absent = known.iter().fold(board.all_digits(), |absent, &cell| absent - board.possible(cell));
        let lost = board.marks(other.iter().copied(), absent);
        let digits = digits_in(&lost);
        sink.remove(Technique::Leftovers, surcharge, lost, || {
            let rest = format!(". There is no {} in {}", one_of(digits), board.cell_choice(known.iter().copied()));
            Reason { premises: known.iter().map(|&cell| (cell, digits)).collect(), ..self.reason(board).then(&rest) }
        })?;
        for found in known.iter().filter_map(|&cell| Some(Candidate { cell, digit: board.digit(cell)? })) {
            let places = other.iter().copied().filter(|&cell| board.possible(cell).contains(found.digit)).collect_vec();
            let lost = match places[..] {
                [cell] => board.marks([cell], board.all_digits() - DigitSet::of(found.digit)),
                _ => board.ruled_out_by(found.digit, places.iter().copied()),
            };
            sink.remove(Technique::Leftovers, surcharge, lost, || {
                let (name, places) = (board.cell_name(found.cell), board.cell_choice(places));
                let law = self.reason(board);
                let spoiler_free = law.text.clone();
                let mut reason = law.then(&format!(". The {} in {name} must recur in {places}", symbol(found.digit)));
                reason.filled.push(found.cell);
                reason.premises.extend(other.iter().map(|&cell| (cell, DigitSet::of(found.digit))));
                reason.spoiler_free(spoiler_free)
            })?;
        }
        CONTINUE
    }

    fn reason(&self, board: &PencilGrid) -> Reason {
        let (lines, regions) = (board.house_run(&self.lines), board.house_run(&self.regions));
        let [innies, outies] = self.sides.each_ref().map(|side| board.cell_list(side.iter().copied()));
        let verb = if self.lines.len() == 1 { "holds" } else { "hold" };
        let text = format!(
            "{} {verb} the same digits as {regions}, so their leftovers must match: {innies} with {outies}",
            capitalized(&lines)
        );
        let [innies, outies] = self.sides.each_ref().map(|side| notation::cells(board, side.iter().copied()));
        let brief = format!("leftovers of {}: {innies} = {outies}", notation::houses(board, &self.lines));
        Reason { area: lines, ..Reason::new(text, self.sides.concat()).in_houses(board, &self.lines).in_brief(brief) }
    }
}
