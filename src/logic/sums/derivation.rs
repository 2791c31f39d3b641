//! Says where a sum comes from, with the arithmetic, or cites the step that has said so.

use itertools::Itertools;

use super::house_group::HouseGroup;
use super::sum::{KnownSum, SumOrigin};
use crate::bits::bits;
use crate::logic::board::{PencilGrid, StatedSum};
use crate::logic::deduction::Reason;
use crate::logic::notation;
use crate::logic::wording::{capitalized, list};
use crate::model::CellIndex;

/// More blanks of a cage are easier to see than to read.
const MOST_CELLS_NAMED: usize = 3;

impl KnownSum {
    /// A reason that ends in the sum as the subject of a verb: "The 17 cage at r1c1", or "... r1c1 + r1c2 = 7, which".
    ///
    /// Where one cell is left, it ends short of that cell's digit.
    pub fn derivation(&self, board: &PencilGrid) -> Reason {
        let mut reason = match self.origin {
            SumOrigin::Cage(cage) => self.cage_derivation(board, cage),
            SumOrigin::HouseGroup { ref group, counted } => {
                let reason = self.cited(board).unwrap_or_else(|| self.group_derivation(board, group, counted));
                Reason { area: board.house_run(&group.houses), ..reason.in_houses(board, &group.houses) }
            }
        };
        reason.cells = self.cells.to_vec();
        reason.area_cells.extend(&reason.filled);
        reason.sums.push(StatedSum { terms: self.terms(), combinations: Vec::new() });
        reason
    }

    pub fn terms(&self) -> Vec<(CellIndex, i32)> {
        self.cells.iter().enumerate().map(|(index, &cell)| (cell, self.sign(index))).collect()
    }

    fn cage_derivation(&self, board: &PencilGrid, cage: usize) -> Reason {
        let (name, cells) = (capitalized(board.cage_name(cage)), &board.cages[cage]);
        let filled = board.filled_among(cells);
        let digits = filled.iter().filter_map(|&cell| board.digit(cell)).join(" + ");
        let text = match (&self.cells[..], filled.is_empty()) {
            ([_], true) => format!("{name} has only one cell"),
            ([cell], false) => format!("{name} has {digits} so far and only {} is blank", board.cell_name(*cell)),
            (_, true) => name,
            (blanks, false) if blanks.len() > MOST_CELLS_NAMED => {
                format!("{name} leaves {} for its blanks, which", self.total)
            }
            (_, false) => format!("{name} leaves {}, which", self.equation(board)),
        };
        let whole = format!("{}({})", board.puzzle.cages()[cage].sum().unwrap_or(0), cells.len());
        let brief = match (self.cells.len(), filled.is_empty()) {
            (1, _) => whole,
            (_, true) => format!("{whole} {}", notation::cells(board, self.cells.clone())),
            (_, false) => format!("{whole}: {}", self.brief_equation(board)),
        };
        Reason { text, brief, filled, ..Reason::default() }.in_area(board.cage_name(cage), cells.iter().copied())
    }

    /// The derivation from an earlier step's equation, if one has these blanks.
    fn cited(&self, board: &PencilGrid) -> Option<Reason> {
        let (step, stated) = board.stating(&self.terms()).next()?;
        let filled = stated.terms.iter().map(|term| term.0).filter(|&cell| board.digit(cell).is_some()).collect_vec();
        let side = |sign| stated.terms.iter().filter(|term| term.1 == sign).map(|term| term.0).collect_vec();
        let flip = if stated.terms.contains(&(self.cells[0], self.sign(0))) { 1 } else { -1 };
        let placed = stated.terms.iter().filter_map(|&(cell, sign)| Some(sign * i32::from(board.digit(cell)?)));
        let earlier = equation(board, &side(1), &side(-1), flip * self.total + placed.sum::<i32>());
        let digits =
            filled.iter().filter_map(|&cell| Some(format!("{} is {}", board.cell_name(cell), board.digit(cell)?)));
        let now = match (filled.is_empty(), self.cells.len()) {
            (true, _) => ", which".to_owned(),
            (false, 1) => format!(", and {}", list(digits, "and")),
            (false, _) => format!(", now {}, which", self.equation(board)),
        };
        let brief = if self.cells.len() == 1 { String::new() } else { format!(": {}", self.brief_equation(board)) };
        let (text, brief) = (format!("Step {} gave {earlier}{now}", step + 1), format!("step {}{brief}", step + 1));
        Some(Reason { text, brief, filled, cited: vec![*step], ..Reason::default() })
    }

    /// "Row 1 totals 45. Its cages 10 + 20 + 18 total 48 and spill only into r2c9".
    fn group_derivation(&self, board: &PencilGrid, group: &HouseGroup, counted: u64) -> Reason {
        let terms = group.terms(board, counted).collect_vec();
        let side = |inside| terms.iter().filter(move |term| term.1 == inside).map(|term| term.0).sorted();
        let [innies, outies] =
            [true, false].map(|inside| side(inside).filter(|cell| self.cells.contains(cell)).collect_vec());
        let [placed_in, placed_out] =
            [true, false].map(|inside| side(inside).filter_map(|cell| board.digit(cell)).map(u32::from).collect_vec());
        let cages = group.inner_cages.iter().copied().chain(bits(counted).map(|number| group.crossings[number].cage));
        let cages = cages.map(|cage| &board.clues.totals[cage]).sorted_by_key(|total| total.cells[0]).collect_vec();
        let noun = if cages.iter().all(|total| total.is_cage) { "cage" } else { "sum" };
        let sums = cages.iter().map(|total| total.sum).collect_vec();

        let house_total = board.puzzle.geometry().house_total();
        let (totals, its) = if group.houses.len() == 1 { ("totals", "Its") } else { ("total", "Their") };
        let mut text = format!(
            "{} {totals} {}",
            capitalized(board.house_run(&group.houses)),
            house_total as usize * group.houses.len()
        );
        let named = |noun: &str, numbers: &[u32]| match numbers {
            [] => None,
            [number] => Some(format!("{noun} {number}")),
            _ => Some(format!("{noun}s {}", numbers.iter().join(" + "))),
        };
        let mut known = [named(noun, &sums), named("placed digit", &placed_in)].into_iter().flatten().join(" and ");
        if !placed_out.is_empty() {
            let outside =
                side(false).filter_map(|cell| Some(format!("the {} in {}", board.digit(cell)?, board.cell_name(cell))));
            known += &format!(", less {},", list(outside, "and"));
        }
        let [left_out, spilled] = [&innies, &outies].map(|cells| board.cell_list(cells.iter().copied()));
        let total = sums.iter().chain(&placed_in).sum::<u32>() as i32 - placed_out.iter().sum::<u32>() as i32;
        let (verb, s) = match sums.len() + placed_in.len() + placed_out.len() {
            1 => (String::new(), "s"),
            _ => (format!(" total {total} and"), ""),
        };
        let equation = self.equation(board);
        text += &match (self.cells.len(), innies.is_empty(), outies.is_empty()) {
            (1, _, true) => format!(". {its} {known}{verb} cover{s} all but {left_out}"),
            (1, ..) => format!(". {its} {known}{verb} spill{s} only into {spilled}"),
            (_, _, true) => format!(". {its} {known}{verb} leave{s} {equation}, which"),
            (_, true, _) => format!(". {its} {known}{verb} spill{s} over by {equation}, which"),
            _ => format!(
                ". {its} {known}{verb} cover{s} all but {left_out}, spilling into {spilled}. That gives {equation}, which"
            ),
        };
        let mut brief = format!("{house_total} on {}", notation::houses(board, &group.houses));
        if self.cells.len() > 1 {
            brief += &format!(": {}", self.brief_equation(board));
        }
        let filled = terms.iter().map(|term| term.0).filter(|cell| !self.cells.contains(cell)).collect();
        Reason { text, brief, filled, ..Reason::default() }
    }

    /// The cage's name, or the equation and the houses that it comes from.
    pub fn citation(&self, board: &PencilGrid) -> String {
        match self.origin {
            SumOrigin::Cage(cage) => board.cage_name(cage),
            SumOrigin::HouseGroup { ref group, .. } => {
                format!("{} from {}", self.equation(board), board.house_run(&group.houses))
            }
        }
    }

    /// "r1c1 + r1c2 = 7".
    fn equation(&self, board: &PencilGrid) -> String {
        equation(board, &self.cells[..self.added], &self.cells[self.added..], self.total)
    }

    /// "r1c12 = 7".
    fn brief_equation(&self, board: &PencilGrid) -> String {
        let [left, right] = [&self.cells[..self.added], &self.cells[self.added..]]
            .map(|side| notation::cells(board, side.iter().copied()));
        equate(&left, &right, self.total)
    }
}

/// "r1c1 + r1c2 = r2c5 + 7".
pub fn equation(board: &PencilGrid, left: &[CellIndex], right: &[CellIndex], excess: i32) -> String {
    let [left, right] = [left, right].map(|cells| cells.iter().map(|&cell| board.cell_name(cell)).join(" + "));
    equate(&left, &right, excess)
}

fn equate(left: &str, right: &str, excess: i32) -> String {
    match (right.is_empty(), excess) {
        (true, _) => format!("{left} = {excess}"),
        (false, 0) => format!("{left} = {right}"),
        (false, _) => format!("{left} = {right} + {excess}"),
    }
}
