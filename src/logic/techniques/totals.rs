//! Houses, cages and clues add up to an equation whose cells can only just be low enough, or high enough.
//!
//! The search starts from each group of houses and each equivalence, brings in the clues that cancel their cells, and
//! then adds or drops one clue or house at a time while that leaves less to spare. The step tells only the equation.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::set_equivalence::{promising, tally_of};
use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::notation;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::sums::{Addend, HouseGroups, Origin, Part, Slack, Tally};
use crate::logic::technique::Technique;
use crate::logic::wording::list;
use crate::model::{CellIndex, Digit};

/// How many clues or houses are added or dropped after a start.
const MOST_MOVES: usize = 3;

/// A start with more than this many digits' worth to spare is not improved on.
const LOOSEST_START: i32 = 3;

/// The most cells that one move may add.
const MOST_WIDENING: i32 = 4;

/// The most cages and clues in one equation.
const MOST_CLUES: usize = 12;

struct TallySearch<'a> {
    board: &'a PencilGrid<'a>,
    /// What each tally that has been tried has to spare.
    tried: FxHashMap<u64, Option<i32>>,
}

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let addends = Addend::all(board);
    if addends.iter().all(Addend::is_house) {
        return CONTINUE;
    }
    let groups = HouseGroups::houses(board).iter().map(|houses| [houses.clone(), Vec::new()]);
    let equivalences = board.clues.equivalences.get_or_init(|| promising(board, &addends));
    let mut search = TallySearch { board, tried: FxHashMap::default() };
    let mut started = Vec::new();
    for sets in groups.chain(equivalences.iter().cloned()) {
        board.check_time()?;
        for start in starts(tally_of(board, &addends, &sets), &sets[0], sets[1].is_empty()) {
            if start.clue_count > 0 && !started.contains(&start.key) {
                started.push(start.key);
                search.improve(start.negated(), sink)?;
                search.improve(start, sink)?;
            }
        }
    }
    CONTINUE
}

/// The houses with the clues that lie mostly in them, and with those that have two cells in them. Where the `houses`
/// are one group, also those clues alone.
fn starts<'a>(bare: Tally<'a>, houses: &[usize], is_one_group: bool) -> Vec<Tally<'a>> {
    let (mut mostly, mut partly) = (bare.clone(), bare);
    mostly.absorb(|tally, number, sign| tally.widening(number, sign) < 0);
    partly.absorb(|tally, number, sign| tally.cancelled(number, sign) > 1);
    let mut starts = vec![mostly, partly];
    if is_one_group {
        for mut clues in starts.clone() {
            houses.iter().for_each(|&house| clues.add(house, -1));
            starts.push(clues);
        }
    }
    starts
}

impl TallySearch<'_> {
    fn improve(&mut self, mut tally: Tally, sink: &mut DeductionSink) -> Flow {
        let spare = self.try_out(&tally, sink)?;
        let Some(mut spare) = spare.filter(|&spare| spare <= LOOSEST_START * self.board.size as i32) else {
            return CONTINUE;
        };
        for _ in 0..MOST_MOVES {
            let mut best = None;
            for (number, sign) in (0..tally.addends.len()).cartesian_product([1, -1]) {
                if is_worth_trying(&tally, number, sign) {
                    tally.add(number, sign);
                    if let Some(less) = self.try_out(&tally, sink)?.filter(|&other| other < spare) {
                        (spare, best) = (less, Some((number, sign)));
                    }
                    tally.add(number, -sign);
                }
            }
            let Some((number, sign)) = best else { break };
            tally.add(number, sign);
        }
        CONTINUE
    }

    /// Offers what follows from a tally, and gives what it has to spare.
    fn try_out(&mut self, tally: &Tally, sink: &mut DeductionSink) -> ControlFlow<(), Option<i32>> {
        if let Some(&spare) = self.tried.get(&tally.key) {
            return ControlFlow::Continue(spare);
        }
        let is_new_sum = (1..=MOST_CLUES).contains(&tally.clue_count) && tally.clue_count + tally.house_count > 1;
        let slack = is_new_sum.then(|| Slack::new(self.board, tally)).flatten();
        let spare = slack.as_ref().map(|slack| slack.spare);
        self.tried.insert(tally.key, spare);
        if let Some(slack) = slack.filter(|slack| slack.spare < self.board.size as i32) {
            conclude(self.board, tally, &slack, sink)?;
        }
        ControlFlow::Continue(spare)
    }
}

fn is_worth_trying(tally: &Tally, number: usize, sign: i32) -> bool {
    match tally.signs[number] {
        0 if tally.addends[number].is_house() => tally.widening(number, sign) <= 1 && tally.cancelled(number, sign) > 1,
        0 => tally.cancelled(number, sign) > 0 && tally.widening(number, sign) <= MOST_WIDENING,
        own => own != sign,
    }
}

fn conclude(board: &PencilGrid, tally: &Tally, slack: &Slack, sink: &mut DeductionSink) -> Flow {
    let surcharge = ((tally.clue_count + tally.house_count + tally.width as usize / 2) / 3).min(7) as Rating;
    if !sink.wants(surcharge) {
        return CONTINUE;
    }
    let balance: i32 = tally.used().filter(|(addend, _)| addend.is_house()).map(|(_, sign)| sign).sum();
    let technique = match (tally.house_count, balance) {
        (0, _) => Technique::ExtremeTotals,
        (_, 0) => Technique::SetEquivalence,
        _ => Technique::ClueSums,
    };
    sink.remove(technique, surcharge, slack.excessive(), || Reason {
        sets_bounds: true,
        ..reason(board, tally, slack)
    })?;
    for part in slack.parts.iter().filter(|part| part.house.is_some()) {
        let required = slack.required(part);
        if required.is_empty() {
            continue;
        }
        let lock = |digit: Digit| (digit, board.holders_among(&slack.cells(part), digit));
        let is_useful =
            |(digit, cells): &(Digit, Vec<CellIndex>)| !board.ruled_out_by(*digit, cells.iter().copied()).is_empty();
        let locks = required.iter().map(lock).filter(is_useful).collect_vec();
        let marks = merged(locks.iter().flat_map(|(digit, cells)| board.ruled_out_by(*digit, cells.iter().copied())));
        sink.remove(technique, surcharge, marks, || {
            reason(board, tally, slack).then(&format!(". That needs {}", board.needs(&locks)))
        })?;
    }
    CONTINUE
}

fn reason(board: &PencilGrid, tally: &Tally, slack: &Slack) -> Reason {
    // It reads best with the houses added, or else most of the clues.
    let lean = |is_house: bool| {
        tally.used().filter(|(addend, _)| addend.is_house() == is_house).map(|(_, sign)| sign).sum::<i32>()
    };
    let up = if (lean(true), lean(false)) < (0, 0) { -1 } else { 1 };
    let names = |wanted: i32| {
        list(tally.used().filter(|&(_, sign)| sign == wanted).map(|(addend, _)| name(board, addend)), "and")
    };
    let mut text = format!("Add up {}", names(up));
    if !names(-up).is_empty() {
        text += &format!(", and take away {}", names(-up));
    }
    let filled = tally.used().flat_map(|(addend, _)| addend.filled.iter().copied()).collect_vec();
    let opening = if filled.is_empty() { "That" } else { "With the placed digits, that" };
    let equation = equation(board, tally);
    text += &format!(". {opening} gives {equation}. {}", bounds(board, slack));

    let cells = tally.weights.iter().positions(|&weight| weight != 0).collect_vec();
    let brief = format!("{}, {} to spare", equation.replace(" + ", "+"), slack.spare);
    let houses = tally.signs.iter().take(board.houses().len()).positions(|&sign| sign != 0).collect_vec();
    let reason = Reason { filled, ..Reason::from_cells(board, text, cells) };
    match houses[..] {
        [] => reason.in_brief(brief),
        _ => reason.in_houses(board, &houses).in_brief(format!("{}: {brief}", notation::houses(board, &houses))),
    }
}

fn name(board: &PencilGrid, addend: &Addend) -> String {
    match addend.origin {
        Origin::House(house) => format!("{} ({})", board.house_name(house), board.puzzle.geometry().house_total()),
        Origin::Cage(cage) => board.cage_name(cage),
        Origin::Constraint(number) => board.clues.descriptions[number].name.clone(),
    }
}

/// "r1c1 + 2×r1c2 = r2c5 + 7".
fn equation(board: &PencilGrid, tally: &Tally) -> String {
    let side = |sign: i32| {
        let terms = tally.weights.iter().map(|weight| sign * weight).enumerate().filter(|&(_, weight)| weight > 0);
        let term = |(cell, weight)| match weight {
            1 => board.cell_name(cell).to_string(),
            _ => format!("{weight}×{}", board.cell_name(cell)),
        };
        let number = Some(-sign * tally.total).filter(|&number| number > 0);
        terms.map(term).chain(number.map(|number| number.to_string())).join(" + ")
    };
    let has_added_cells = tally.weights.iter().any(|&weight| weight > 0);
    if has_added_cells { format!("{} = {}", side(1), side(-1)) } else { format!("{} = {}", side(-1), side(1)) }
}

/// "But r1c1 + r1c2 in row 1 is at least 1 + 2, and r2c5 is at most 9, which leaves 2 to spare".
fn bounds(board: &PencilGrid, slack: &Slack) -> String {
    let side = |is_subtracted: bool, word: &str| {
        let (shared, alone): (Vec<&Part>, Vec<&Part>) = slack
            .parts
            .iter()
            .filter(|part| part.is_subtracted == is_subtracted)
            .partition(|part| part.house.is_some());
        let clause = |parts: &[&Part]| {
            let cells = parts.iter().flat_map(|part| slack.cells(part)).map(|cell| board.cell_name(cell)).join(" + ");
            let house = parts[0].house.map(|house| format!(" in {}", board.house_name(house))).unwrap_or_default();
            let digits = parts.iter().flat_map(|part| slack.extreme_digits(part).iter()).join(" + ");
            format!("{cells}{house} is at {word} {digits}")
        };
        shared.chunks(1).chain([&alone[..]]).filter(|parts| !parts.is_empty()).map(clause).collect_vec()
    };
    let spare = if slack.spare == 0 { "nothing".to_owned() } else { format!("only {}", slack.spare) };
    format!("But {}, which leaves {spare} to spare", list([side(false, "least"), side(true, "most")].concat(), "and"))
}
