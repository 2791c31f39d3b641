//! The order in which techniques are tried, and the rating of each.

use std::sync::LazyLock;

use super::deduction::Deduction;
use super::effect::Effect;
use super::scale::{Band, Rating};
use super::sink::{DeductionSink, Flow, Purpose};
use super::solution::LogicError;
use super::state::{ANY, CageKinds, State};
use super::techniques::subsets::{PAIR, QUAD, TRIPLE};
use super::techniques::*;

/// Looks for one technique, and offers what it finds.
type SearchFn = fn(&State, &mut DeductionSink) -> Flow;

/// A place on the ladder of techniques.
#[derive(Clone, Copy)]
pub struct Rung {
    /// The rating of the technique's simplest form. A deduction may add a surcharge.
    pub rating: Rating,
    search: SearchFn,
}

impl Rung {
    /// The easiest deductions of this technique; with a `goal`, only those that achieve it.
    pub fn search(self, state: &State, purpose: Purpose, goal: Option<&Effect>) -> Vec<Deduction> {
        self.run(state, DeductionSink::new(purpose, self.rating, goal, state.board.everything()))
    }

    fn run(self, state: &State, mut sink: DeductionSink) -> Vec<Deduction> {
        let _ = (self.search)(state, &mut sink);
        sink.into_deductions()
    }
}

/// A rung with its rating as users see it.
const fn rated(rating: f64, search: SearchFn) -> Rung {
    Rung { rating: (rating * 10.0 + 0.5) as Rating, search }
}

pub const NAKED_SINGLE: Rung = rated(2.3, |at, sink| singles::naked(&at.board, sink));

/// Every puzzle starts with these.
const SINGLES: &[Rung] = &[
    rated(1.0, |at, sink| singles::full_house(&at.board, sink)),
    rated(1.1, last_cell::of_cage),
    rated(1.1, |at, sink| clue_limits::given(&at.board, sink)),
    rated(1.2, |at, sink| singles::hidden_in_blocks(&at.board, sink)),
    rated(1.5, |at, sink| singles::hidden_in_lines(&at.board, sink)),
    rated(1.6, |at, sink| clue_limits::find(&at.board, sink)),
];

/// Without cages, the order and the ratings of the classic techniques are those of Sukaku Explainer.
const WITHOUT_CAGES: &[Rung] = &[
    rated(1.7, |at, sink| locked_candidates::direct_pointing(&at.board, sink)),
    rated(2.0, |at, sink| subsets::direct_hidden(at, PAIR, sink)),
    NAKED_SINGLE,
    rated(2.5, |at, sink| subsets::direct_hidden(at, TRIPLE, sink)),
    rated(2.6, |at, sink| locked_candidates::pointing(&at.board, sink)),
    rated(2.8, |at, sink| locked_candidates::claiming(&at.board, sink)),
    rated(2.7, |at, sink| leftovers::find(&at.board, sink)),
    rated(3.0, |at, sink| subsets::naked(at, PAIR, sink)),
    rated(3.1, |at, sink| locked_candidates::common_peers(&at.board, sink)),
    rated(3.2, |at, sink| fish::find(at, HouseCount(2), sink)),
    rated(3.4, |at, sink| subsets::hidden(at, PAIR, sink)),
    rated(3.6, |at, sink| subsets::naked(at, TRIPLE, sink)),
    rated(3.8, |at, sink| fish::find(at, HouseCount(3), sink)),
    rated(4.0, |at, sink| subsets::hidden(at, TRIPLE, sink)),
];

/// With cages or other clues, everything about them comes before fish and the advanced techniques.
const WITH_CAGES: &[Rung] = &[
    NAKED_SINGLE,
    rated(2.2, |at, sink| clue_limits::factors(&at.board, sink)),
    rated(2.3, |at, sink| last_cell::of_houses(at, MaxHouses(1), MaxAddends(5), sink)),
    rated(2.3, combinations::of_cages),
    rated(2.3, |at, sink| clue_fillings::pruned(&at.board, MaxCells(2), sink)),
    rated(2.4, |at, sink| combinations::pruned(at, MaxCells(2), sink)),
    rated(2.5, |at, sink| last_cell::of_houses(at, MaxHouses(3), MaxAddends(ANY), sink)),
    rated(2.6, |at, sink| locked_candidates::pointing(&at.board, sink)),
    rated(2.7, |at, sink| combinations::pruned(at, MaxCells(3), sink)),
    rated(2.7, |at, sink| clue_fillings::pruned(&at.board, MaxCells(3), sink)),
    rated(2.8, |at, sink| locked_candidates::claiming(&at.board, sink)),
    rated(2.7, |at, sink| leftovers::find(&at.board, sink)),
    rated(2.9, |at, sink| locked_cage_digit::find(at, CageKinds::Cages, sink)),
    rated(2.9, |at, sink| clue_fillings::locked(&at.board, MaxCells(3), sink)),
    rated(3.0, |at, sink| subsets::naked(at, PAIR, sink)),
    rated(3.1, |at, sink| locked_candidates::common_peers(&at.board, sink)),
    rated(3.1, |at, sink| innies_outies::sums(at, MaxCells(2), MaxHouses(1), sink)),
    rated(3.2, |at, sink| last_cell::of_houses(at, MaxHouses(ANY), MaxAddends(ANY), sink)),
    rated(3.3, |at, sink| combinations::pruned(at, MaxCells(4), sink)),
    rated(3.3, |at, sink| clue_fillings::pruned(&at.board, MaxCells(4), sink)),
    rated(3.4, |at, sink| subsets::hidden(at, PAIR, sink)),
    rated(3.5, |at, sink| innies_outies::sums(at, MaxCells(2), MaxHouses(3), sink)),
    rated(3.6, |at, sink| subsets::naked(at, TRIPLE, sink)),
    rated(3.8, |at, sink| confined_digit::find(at, CageKinds::Cages, sink)),
    rated(3.8, |at, sink| clue_fillings::confined(&at.board, sink)),
    rated(4.0, |at, sink| subsets::hidden(at, TRIPLE, sink)),
    rated(4.0, |at, sink| combinations::pruned(at, MaxCells(ANY), sink)),
    rated(4.0, |at, sink| clue_fillings::pruned(&at.board, MaxCells(ANY), sink)),
    rated(4.1, |at, sink| clue_fillings::locked(&at.board, MaxCells(ANY), sink)),
    rated(4.1, |at, sink| innies_outies::sums(at, MaxCells(3), MaxHouses(1), sink)),
    rated(4.2, |at, sink| conflicts::find(at, CageKinds::Cages, sink)),
    rated(4.4, |at, sink| killer_pair::find(at, CageKinds::Cages, sink)),
    rated(4.5, |at, sink| innies_outies::sums(at, MaxCells(3), MaxHouses(ANY), sink)),
    rated(4.6, sum_bounds::of_sums),
    rated(4.8, |at, sink| innies_outies::differences(at, MaxCells(2), sink)),
    rated(5.0, |at, sink| innies_outies::sums(at, MaxCells(4), MaxHouses(ANY), sink)),
    rated(5.2, |at, sink| locked_cage_digit::find(at, CageKinds::HiddenCages, sink)),
    rated(5.4, |at, sink| confined_digit::find(at, CageKinds::HiddenCages, sink)),
    rated(5.6, unequal_cells::find),
    rated(5.6, |at, sink| innies_outies::differences(at, MaxCells(3), sink)),
    rated(6.5, |at, sink| conflicts::find(at, CageKinds::HiddenCages, sink)),
    rated(6.7, |at, sink| killer_pair::find(at, CageKinds::HiddenCages, sink)),
    rated(6.8, sum_bounds::of_differences),
    rated(6.9, |at, sink| innies_outies::sums(at, MaxCells(5), MaxHouses(ANY), sink)),
    rated(7.0, |at, sink| innies_outies::differences(at, MaxCells(4), sink)),
    rated(3.2, |at, sink| fish::find(at, HouseCount(2), sink)),
    rated(3.8, |at, sink| fish::find(at, HouseCount(3), sink)),
];

/// Every puzzle goes on with these.
const ADVANCED: &[Rung] = &[
    rated(4.0, |at, sink| remote_pair::find(&at.board, MaxCells(4), sink)),
    // Where two techniques share a rung, the first is the one that players know by name, and wins a tie.
    rated(4.0, |at, sink| {
        finned_fish::find(at, HouseCount(2), sink)?;
        single_digit::find(at, HouseCount(2), sink)
    }),
    rated(4.2, |at, sink| wings::find(at, CellCount(3), sink)),
    rated(4.5, |at, sink| unique_loop::find(&at.board, sink)),
    rated(5.0, |at, sink| subsets::naked(at, QUAD, sink)),
    rated(5.2, |at, sink| fish::find(at, HouseCount(4), sink)),
    rated(5.4, |at, sink| subsets::hidden(at, QUAD, sink)),
    rated(5.4, |at, sink| remote_pair::find(&at.board, MaxCells(ANY), sink)),
    rated(5.4, colouring::simple),
    rated(5.4, |at, sink| single_digit::find(at, HouseCount(3), sink)),
    rated(5.5, |at, sink| wings::find(at, CellCount(4), sink)),
    rated(5.6, |at, sink| bivalue_grave::find(&at.board, sink)),
    rated(5.8, |at, sink| single_digit::find(at, HouseCount(4), sink)),
    rated(6.2, |at, sink| {
        sue_de_coq::find(at, sink)?;
        wings::find(at, CellCount(5), sink)
    }),
    rated(6.4, |at, sink| w_wing::find(&at.board, sink)),
    rated(6.5, |at, sink| xy_loop::find(&at.board, sink)),
    rated(6.6, |at, sink| wings::find(at, CellCount(6), sink)),
];

/// With cages or other clues, these come before chains. They take long to look for.
pub static BREAK_INS: &[Rung] = &[
    rated(6.5, linked_clues::find),
    rated(6.6, combined_cages::find),
    rated(6.7, counting::subsets),
    rated(6.8, counting::classes),
    rated(6.9, same_digit::find),
    rated(7.1, |at, sink| blocked_ways::find(at, CageKinds::Cages, sink)),
    rated(7.2, set_equivalence::by_digit),
    rated(7.2, totals::find),
    rated(7.5, |at, sink| blocked_ways::find(at, CageKinds::HiddenCages, sink)),
];

/// Every puzzle ends with these. The last always applies, given the time.
const CHAINS_AND_TRIALS: &[Rung] = &[
    rated(6.8, |at, sink| finned_fish::find(at, HouseCount(3), sink)),
    rated(7.0, |at, sink| {
        colouring::medusa(at, sink)?;
        chains::alternating(at, sink)
    }),
    rated(7.4, |at, sink| finned_fish::find(at, HouseCount(4), sink)),
    rated(7.5, als_xz::find),
    rated(7.5, refutation::nishio),
    rated(8.0, chains::forcing),
    rated(8.5, refutation::assumption),
    rated(9.5, cases::find),
];

/// The searches for a position, in the order in which they are tried.
pub fn rungs(state: &State) -> &'static [&'static Rung] {
    fn ladder(middle: &'static [Rung], break_ins: &'static [Rung]) -> Vec<&'static Rung> {
        [SINGLES, middle, ADVANCED, break_ins, CHAINS_AND_TRIALS].into_iter().flatten().collect()
    }
    static LADDERS: LazyLock<[Vec<&Rung>; 3]> =
        LazyLock::new(|| [ladder(WITHOUT_CAGES, &[]), ladder(WITH_CAGES, &[]), ladder(WITH_CAGES, BREAK_INS)]);
    &LADDERS[if state.has_clues() { 1 + usize::from(state.has_break_ins) } else { 0 }]
}

/// The first technique to apply and what it finds, or nothing if that is sure to be rated above `ceiling`.
pub fn easiest(state: &State, purpose: Purpose, ceiling: Rating) -> Result<Option<(Rung, Vec<Deduction>)>, LogicError> {
    let ladder = rungs(state);
    // A rung above the ceiling is still tried before a later one below it, or the ceiling would change the grade.
    let in_reach = ladder.iter().rposition(|rung| rung.rating <= ceiling).map_or(0, |last| last + 1);
    for (number, &&rung) in ladder[..in_reach].iter().enumerate() {
        let changes = state.history.since_searched(number).unwrap_or_else(|| state.board.everything());
        let deductions = rung.run(state, DeductionSink::new(purpose, rung.rating, None, changes));
        if state.board.is_out_of_time() {
            return Err(LogicError::Interrupted);
        }
        if !deductions.is_empty() {
            return Ok(Some((rung, deductions)));
        }
        state.history.found_nothing(number);
    }
    Ok(None)
}

/// As [`easiest`], but a step goes above the rating `reached` only if no rung further on has an easier one.
///
/// The ladder puts hard cage techniques before easy fish and wings, and a step that is not needed must not set the grade.
pub fn least_raising(
    state: &State,
    purpose: Purpose,
    reached: Rating,
    ceiling: Rating,
) -> Result<Option<(Rung, Vec<Deduction>)>, LogicError> {
    let Some(mut best) = easiest(state, purpose, ceiling)? else { return Ok(None) };
    let harmless = reached.max(*Band::Easy.ratings().end());
    for (number, &&rung) in rungs(state).iter().enumerate() {
        if best.0.rating <= harmless {
            break;
        }
        let has_come_up_empty =
            || state.history.since_searched(number).is_some_and(|changes| changes.digits.is_empty());
        // A grading ends at any step above its ceiling.
        let is_in_reach = rung.rating <= ceiling || !matches!(purpose, Purpose::Grade { .. });
        if rung.rating < best.0.rating && is_in_reach && !has_come_up_empty() {
            let found = rung.search(state, purpose, None);
            if found.first().is_some_and(|first| first.rating < best.0.rating) {
                best = (rung, found);
            }
        }
    }
    Ok(Some(best))
}
