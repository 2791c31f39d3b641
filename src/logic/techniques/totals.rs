//! Houses, cages and clues add up to an equation whose cells can only just be low enough, or high enough.
//!
//! The search starts from each group of houses and each equivalence, brings in the clues that cancel their cells, and
//! then adds or drops one clue or house at a time while that leaves less to spare. The step tells only the equation.

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::set_equivalence::{promising, tally_of};
use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::notation;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::sums::{Addend, Floors, HouseGroups, Origin, Part, PartCosts, Slack, Tally};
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

/// An addend to bring in or to drop, and what there is to spare after that.
#[derive(Clone, Copy)]
struct Move {
    number: usize,
    sign: i32,
    spare: i32,
}

struct TallySearch<'a> {
    board: &'a PencilGrid<'a>,
    floors: Floors<'a>,
    costs: PartCosts,
    /// For each cell, the addends that have it, each with the cell's weight there.
    addends_of: Vec<SmallVec<[(usize, i32); 4]>>,
    /// What each tally that has been tried has to spare.
    tried: FxHashMap<u64, Option<i32>>,
    /// The best move from each tally whose moves have been tried.
    best_moves: FxHashMap<u64, Option<Move>>,
}

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let addends = Addend::all(board);
    if addends.iter().all(Addend::is_house) {
        return CONTINUE;
    }
    let groups = HouseGroups::houses(board).iter().map(|houses| [houses.clone(), Vec::new()]);
    let equivalences = board.clues.equivalences.get_or_init(|| promising(board, &addends));
    let mut search = TallySearch::new(board, &addends);
    let mut started = FxHashSet::default();
    for sets in groups.chain(equivalences.iter().cloned()) {
        board.check_time()?;
        for start in starts(tally_of(board, &addends, &sets), &sets[0], sets[1].is_empty()) {
            if start.clue_count > 0 && started.insert(start.key) {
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

impl<'a> TallySearch<'a> {
    fn new(board: &'a PencilGrid<'a>, addends: &[Addend]) -> Self {
        let mut addends_of = vec![SmallVec::new(); board.cells().len()];
        for (number, addend) in addends.iter().enumerate() {
            addend.terms.iter().for_each(|&(cell, weight)| addends_of[cell].push((number, weight)));
        }
        Self {
            board,
            floors: Floors::new(board),
            costs: PartCosts::default(),
            addends_of,
            tried: Default::default(),
            best_moves: Default::default(),
        }
    }

    fn improve(&mut self, mut tally: Tally, sink: &mut DeductionSink) -> Flow {
        let spare = self.try_out(&tally, sink)?;
        let Some(mut spare) = spare.filter(|&spare| spare <= LOOSEST_START * self.board.size as i32) else {
            return CONTINUE;
        };
        for _ in 0..MOST_MOVES {
            let Some(best) = self.best_move(&mut tally, spare, sink)? else { break };
            tally.add(best.number, best.sign);
            spare = best.spare;
        }
        CONTINUE
    }

    /// The move that leaves least to spare, if that is less than the tally has.
    fn best_move(&mut self, tally: &mut Tally, spare: i32, sink: &mut DeductionSink) -> ControlFlow<(), Option<Move>> {
        if let Some(&best) = self.best_moves.get(&tally.key) {
            return ControlFlow::Continue(best);
        }
        let mut best: Option<Move> = None;
        self.floors.spare(tally);
        for (number, cancelled) in self.cancelled(tally).into_iter().enumerate() {
            for (sign, cancelled) in [(1, cancelled[0]), (-1, cancelled[1])] {
                if is_worth_trying(tally, number, sign, cancelled)
                    && let Some(after) = self.try_move(tally, number, sign, sink)?
                    && after < best.map_or(spare, |best| best.spare)
                {
                    best = Some(Move { number, sign, spare: after });
                }
            }
        }
        self.best_moves.insert(tally.key, best);
        ControlFlow::Continue(best)
    }

    /// For each addend, how many of its cells cancel against the tally's if it is added, and if it is taken away.
    fn cancelled(&self, tally: &Tally) -> Vec<[u8; 2]> {
        let mut counts = vec![[0; 2]; tally.addends.len()];
        tally.cells().for_each(|cell| {
            for &(number, weight) in &self.addends_of[cell] {
                counts[number][usize::from(tally.weights[cell] * weight > 0)] += u8::from(weight != 0);
            }
        });
        counts
    }

    /// Tries out the tally, which is the base of the floors, with one more addend. It leaves the tally as it was.
    fn try_move(
        &mut self,
        tally: &mut Tally,
        number: usize,
        sign: i32,
        sink: &mut DeductionSink,
    ) -> ControlFlow<(), Option<i32>> {
        let unknown = match self.tried.entry(tally.key_with(number, sign)) {
            Entry::Occupied(known) => return ControlFlow::Continue(*known.get()),
            Entry::Vacant(unknown) => unknown,
        };
        let (houses, clues) = tally.counts_with(number, sign);
        let spare = is_new_sum(houses, clues).then(|| self.floors.spare_with(tally, &tally.addends[number], sign));
        let spare = *unknown.insert(spare.flatten());
        if self.is_tight(spare) {
            tally.add(number, sign);
            conclude(self.board, tally, &mut self.costs, sink)?;
            tally.add(number, -sign);
        }
        ControlFlow::Continue(spare)
    }

    /// Offers what follows from a tally, and gives what it has to spare.
    fn try_out(&mut self, tally: &Tally, sink: &mut DeductionSink) -> ControlFlow<(), Option<i32>> {
        if let Some(&spare) = self.tried.get(&tally.key) {
            return ControlFlow::Continue(spare);
        }
        let spare = is_new_sum(tally.house_count, tally.clue_count).then(|| self.floors.spare(tally)).flatten();
        self.tried.insert(tally.key, spare);
        if self.is_tight(spare) {
            conclude(self.board, tally, &mut self.costs, sink)?;
        }
        ControlFlow::Continue(spare)
    }

    fn is_tight(&self, spare: Option<i32>) -> bool {
        spare.is_some_and(|spare| spare < self.board.size as i32)
    }
}

/// Whether a tally of so many houses and clues says more than one of them does, and can still be followed.
fn is_new_sum(houses: usize, clues: usize) -> bool {
    (1..=MOST_CLUES).contains(&clues) && clues + houses > 1
}

/// So many of the addend's cells are `cancelled`.
fn is_worth_trying(tally: &Tally, number: usize, sign: i32, cancelled: u8) -> bool {
    match tally.signs[number] {
        0 if cancelled == 0 => false,
        0 if tally.addends[number].is_house() => cancelled > 1 && tally.widening(number, sign) <= 1,
        0 => tally.widening(number, sign) <= MOST_WIDENING,
        own => own != sign,
    }
}

fn conclude(board: &PencilGrid, tally: &Tally, costs: &mut PartCosts, sink: &mut DeductionSink) -> Flow {
    let surcharge = ((tally.clue_count + tally.house_count + tally.width as usize / 2) / 3).min(7) as Rating;
    if !sink.wants(surcharge) {
        return CONTINUE;
    }
    let Some(slack) = &Slack::new(board, tally) else { return CONTINUE };
    let balance: i32 = tally.signs[..board.houses().len()].iter().sum();
    let technique = match (tally.house_count, balance) {
        (0, _) => Technique::ExtremeTotals,
        (_, 0) => Technique::SetEquivalence,
        _ => Technique::ClueSums,
    };
    sink.remove(technique, surcharge, slack.excessive(costs), || Reason {
        sets_bounds: true,
        ..reason(board, tally, slack)
    })?;
    for part in slack.parts.iter().filter(|part| part.house.is_some()) {
        let required = slack.required(part);
        if required.is_empty() {
            continue;
        }
        let cells = slack.cells(part);
        let lock = |digit: Digit| (digit, board.holders_among(&cells, digit));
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
