//! What a step ends in, and the words for it.

use itertools::Itertools;

use super::board::PencilGrid;
use super::deduction::Deduction;
use super::effect::{Candidate, Effect, Marks, by_digits, merged};
use super::notation;
use super::technique::Technique;
use super::wording::{list, one_of, symbol};
use crate::model::{CellIndex, Digit, DigitSet, HouseIndex};

/// Fewer cells are quicker to name than to find as "the rest of" a house.
const FEWEST_IN_A_REST: usize = 3;

/// A cell of the pattern that loses more on the way to its digit is plainer told by that digit alone.
const MOST_LOSSES_TOLD: usize = 2;

/// A deduction's effect, with a digit placed wherever it leaves a cell one candidate.
pub struct Conclusion {
    pub placements: Vec<Candidate>,
    /// Without those that the placements imply.
    pub removals: Marks,
    /// The candidates that the deduction itself rules out, as against its listing of combinations.
    told: Marks,
    /// The candidates of every cell afterwards, as far as the deduction concerns them.
    left: Vec<DigitSet>,
}

impl Conclusion {
    pub fn new(board: &PencilGrid, Deduction { effect, reason, .. }: &Deduction) -> Self {
        let mut left = board.candidate_table().to_vec();
        let told = match *effect {
            Effect::Place(Candidate { cell, digit }) => vec![(cell, left[cell] - DigitSet::of(digit))],
            Effect::Remove(ref marks) => marks.clone(),
        };
        // Once a sum's combinations are listed, its cells lose the other digits without mention.
        let listed = reason.sums.iter().filter(|sum| !sum.combinations.is_empty());
        let unlisted = listed.flat_map(|sum| {
            board.marks(sum.terms.iter().map(|term| term.0), board.all_digits() - DigitSet::union(&sum.combinations))
        });
        let mut removals = merged(told.iter().copied().chain(unlisted));
        removals.iter().for_each(|&(cell, digits)| left[cell] -= digits);
        let mut placements = Vec::new();
        while let Some(index) = removals.iter().position(|mark| left[mark.0].single().is_some()) {
            let (cell, _) = removals.remove(index);
            placements.push(Candidate { cell, digit: left[cell].lowest() });
            let placed = left[cell];
            for (peer, digits) in removals.iter_mut().filter(|mark| board.sees(cell, mark.0)) {
                left[*peer] -= placed;
                *digits -= placed;
            }
        }
        removals.retain(|mark| !mark.1.is_empty());
        Self { placements, removals, told, left }
    }

    pub fn effects(&self) -> Vec<Effect> {
        self.placements.iter().copied().map(Effect::Place).chain([Effect::Remove(self.removals.clone())]).collect()
    }

    /// "the rest of row 1 cannot be 3; r2c2 cannot be 3 or 4, leaving r2c2 = 5".
    pub fn text(&self, board: &PencilGrid, deduction: &Deduction) -> String {
        let (pattern, is_placed) =
            (&deduction.reason.cells, |cell| self.placements.iter().any(|found| found.cell == cell));
        let mut lost = self.told_removals();
        // A digit needs no more said where the argument has spelt it out.
        if let Effect::Remove(marks) = &deduction.effect
            && !pattern.iter().all(|&cell| is_placed(cell))
        {
            let is_telling =
                |mark: &&(CellIndex, DigitSet)| !pattern.contains(&mark.0) || mark.1.len() <= MOST_LOSSES_TOLD;
            lost.extend(marks.iter().filter(|mark| is_placed(mark.0)).filter(is_telling));
        }
        let mut clauses = whole_houses(board, pattern, &mut lost);
        if deduction.reason.sets_bounds {
            let bounded = lost.extract_if(.., |mark| !is_placed(mark.0) && self.bounds(*mark).is_some()).collect_vec();
            for bounds in bounded.iter().filter_map(|&mark| self.bounds(mark)).unique() {
                let cells = bounded.iter().filter(|&&mark| self.bounds(mark).as_ref() == Some(&bounds));
                clauses.push(are(board, cells.map(|mark| mark.0).sorted().collect(), &bounds));
            }
        }
        let is_locked = matches!(deduction.technique, Technique::LockedCageDigit | Technique::LockedClueDigit);
        let denial = |(cells, digits): (Vec<CellIndex>, DigitSet)| {
            let why =
                if is_locked && digits.len() == 1 && clauses.is_empty() { ", seeing all its places," } else { "" };
            format!("{}{why} cannot be {}", board.cell_list(cells), one_of(digits))
        };
        let rest = match self.shorter(&lost).filter(|left| !is_locked && !left.iter().any(|mark| is_placed(mark.0))) {
            Some(left) => {
                by_digits(&left).into_iter().map(|(cells, digits)| are(board, cells, &one_of(digits))).collect()
            }
            None => by_digits(&lost).into_iter().map(denial).collect_vec(),
        };
        clauses.extend(rest);
        let placements = list(self.placements.iter().map(|&found| board.statement(found)), "and");
        [clauses.join("; "), placements].iter().filter(|part| !part.is_empty()).join(", leaving ")
    }

    /// "r1c456<>3, r2c2=5".
    pub fn brief(&self, board: &PencilGrid) -> String {
        let lost = self.told_removals();
        let left = self.shorter(&lost);
        let clause = |(cells, digits)| match left {
            Some(_) => format!("{}={}", notation::cells(board, cells), notation::sets(&[digits])),
            None => format!("{}<>{}", notation::cells(board, cells), notation::digits(digits)),
        };
        let removals = by_digits(left.as_ref().unwrap_or(&lost)).into_iter().map(clause);
        removals.chain(self.placements.iter().map(|&found| notation::placement(board, found))).join(", ")
    }

    fn told_removals(&self) -> Marks {
        let told_in = |cell| self.told.iter().find(|mark| mark.0 == cell).map_or(DigitSet::EMPTY, |mark| mark.1);
        self.removals
            .iter()
            .map(|&(cell, digits)| (cell, digits & told_in(cell)))
            .filter(|mark| !mark.1.is_empty())
            .collect()
    }

    /// "at least 3", if a cell has `lost` only digits next to and beyond those that it keeps.
    fn bounds(&self, (cell, lost): (CellIndex, DigitSet)) -> Option<String> {
        let (least, most) = (self.left[cell].lowest(), self.left[cell].highest());
        let (below, above) = (lost & DigitSet::all(least.into()), lost - DigitSet::all(most.into()));
        let (is_raised, is_lowered) = (!below.is_empty(), !above.is_empty());
        let is_tight = (!is_raised || below.highest() + 1 == least) && (!is_lowered || above.lowest() - 1 == most);
        (is_tight && below | above == lost).then(|| match (is_raised, is_lowered) {
            (true, true) => format!("{} to {}", symbol(least), symbol(most)),
            (true, false) => format!("at least {}", symbol(least)),
            _ => format!("at most {}", symbol(most)),
        })
    }

    /// What the cells can still be, if that is less to say than what they have `lost`.
    fn shorter(&self, lost: &Marks) -> Option<Marks> {
        let left: Marks = lost.iter().map(|&(cell, _)| (cell, self.left[cell])).collect();
        let length = |marks: &Marks| by_digits(marks).iter().map(|group| 2 + group.1.len()).sum::<usize>();
        (length(&left) < length(lost)).then_some(left)
    }
}

/// "r1c1 and r1c2 are 8 or 9".
fn are(board: &PencilGrid, cells: Vec<CellIndex>, what: &str) -> String {
    let verb = if cells.len() == 1 { "is" } else { "are" };
    format!("{} {verb} {what}", board.cell_list(cells))
}

/// Takes out of `lost` the digits that go from all of a house but the `pattern`, and gives the clauses for them.
fn whole_houses(board: &PencilGrid, pattern: &[CellIndex], lost: &mut Marks) -> Vec<String> {
    let loses = |cell, digit| lost.iter().any(|mark| mark.0 == cell && mark.1.contains(digit));
    let houses_losing = |digit: Digit| {
        let is_rest = |&cell: &CellIndex| !pattern.contains(&cell);
        let is_cleared = |&house: &HouseIndex| {
            let mut rest = board.cells_for(house, digit).filter(is_rest).peekable();
            rest.peek().is_some() && rest.all(|cell| loses(cell, digit))
        };
        let places = board.holders_among(pattern, digit);
        if places.is_empty() || places.iter().any(|&cell| loses(cell, digit)) {
            return Vec::new();
        }
        board.houses_holding(&places).filter(is_cleared).collect_vec()
    };
    let cleared = board.all_digits().iter().map(|digit| (digit, houses_losing(digit))).collect_vec();
    let mut clauses = Vec::new();
    for (first, (_, houses)) in cleared.iter().enumerate() {
        let digits: DigitSet =
            cleared[first..].iter().filter(|other| other.1 == *houses).map(|other| other.0).collect();
        let is_covered = |mark: &(CellIndex, DigitSet)| {
            mark.1.intersects(digits) && houses.iter().any(|&house| board.is_in(mark.0, house))
        };
        if lost.iter().filter(|mark| is_covered(mark)).count() >= FEWEST_IN_A_REST {
            lost.iter_mut().filter(|mark| is_covered(mark)).for_each(|mark| mark.1 -= digits);
            clauses.push(format!("the rest of {} cannot be {}", board.house_list(houses), one_of(digits)));
        }
    }
    lost.retain(|mark| !mark.1.is_empty());
    clauses
}
