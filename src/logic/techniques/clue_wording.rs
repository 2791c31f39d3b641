//! Says what a constraint demands, in its own words, and how a clue can be filled.

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::clues::CluePart;
use crate::logic::conditions::Conditions;
use crate::logic::deduction::Reason;
use crate::logic::effect::Marks;
use crate::logic::notation;
use crate::logic::wording::{capitalized, list, symbol};
use crate::model::{CellIndex, Digit, DigitSet};

/// The most fillings, or sets of digits, that are written out.
const MOST_LISTED: usize = 8;

/// The most fillings that are looked through for their sets of digits.
const MOST_GATHERED: usize = 200;

/// "The thermometer from r1c1 rises", as a reason about these cells.
pub fn demand(board: &PencilGrid, constraint: usize, cells: &[CellIndex]) -> Reason {
    let (description, clue) = (&board.clues.descriptions[constraint], &board.puzzle.constraints()[constraint]);
    let label = clue.label();
    let reason =
        Reason::new(format!("{} {}", capitalized(&description.name), description.demand), cells.iter().copied());
    let reason = reason.in_brief(format!("{label} {}", notation::cells(board, cells.iter().copied())));
    match clue.cells() {
        [] => reason.in_own_cells(board),
        own => reason.in_area(description.name.clone(), own.iter().map(|&cell| board.puzzle.geometry().index(cell))),
    }
}

/// The demand, the facts about the cells without which it `holds` no longer, and the fillings if they are few.
///
/// Fillings are given as sets of digits where the digits in `lost` are in none of them.
pub fn argument(board: &PencilGrid, clue: &CluePart, lost: &Marks, holds: &dyn Fn(&[DigitSet]) -> bool) -> Reason {
    let is_pair = clue.cells.len() == 2;
    let plain = |&cell| if is_pair || board.digit(cell).is_some() { board.all_digits() } else { board.unseen(cell) };
    // The fillings leave out the placed digits, so those are always stated.
    let keeps_digits = |digits: &[DigitSet]| {
        clue.cells.iter().zip(digits).all(|(&cell, own)| board.digit(cell).is_none() || own.len() == 1)
    };
    let holds = &|digits: &[DigitSet]| keeps_digits(digits) && holds(digits);
    let conditions = Conditions::new(board, &clue.cells, &clue.cells.iter().map(plain).collect_vec(), holds);
    let set_notation = board.puzzle.constraints()[clue.constraint].filling_notation();
    let reason = demand(board, clue.constraint, &clue.cells);
    let spoiler_free = reason.text.clone();
    let mut reason = conditions.after(reason, ", with ", "").spoiler_free(spoiler_free);
    reason.sets_bounds = set_notation.is_none();
    let is_worth_listing = board.stated.is_some() && clue.blanks(board) > 1 && (set_notation.is_some() || !is_pair);
    let Some(fillings) = is_worth_listing.then(|| clue.fillings(board, &conditions.assumed, MOST_GATHERED)).flatten()
    else {
        return reason;
    };
    let sets =
        fillings.iter().map(|filling| filling.iter().copied().sorted().collect_vec()).sorted().dedup().collect_vec();
    let used: DigitSet = sets.iter().flatten().copied().collect();
    let sets_suffice = lost.iter().all(|mark| !mark.1.intersects(used));
    let written = match set_notation {
        Some(write) if sets_suffice && sets.len() <= MOST_LISTED => {
            format!(". It can only be {}", list(sets.iter().map(|set| write(set, symbol)), "or"))
        }
        _ if fillings.len() <= MOST_LISTED => {
            let blanks = (0..clue.cells.len()).filter(|&index| board.digit(clue.cells[index]).is_none());
            let tuple =
                |filling: &Vec<Digit>| format!("({})", blanks.clone().map(|index| symbol(filling[index])).join(","));
            let cells = board.cell_list(blanks.clone().map(|index| clue.cells[index]));
            format!(". {cells} can only be {}", list(fillings.iter().map(tuple), "or"))
        }
        _ => return reason,
    };
    Reason { sets_bounds: false, ..reason.then(&written) }
}
