//! The order in which techniques are tried, and the rating of each.

use super::LogicError;
use super::deduction::Deduction;
use super::finds::{Finds, Purpose, Rung, Search};
use super::position::Position;
use super::scale::Rating;
use super::sums::Reach;
use super::techniques::subsets::{PAIR, QUAD, TRIPLE};
use super::techniques::*;
use crate::Watch;

/// More houses or cells than any sum has.
const ANY: usize = usize::MAX;

/// A rung with its rating as users see it.
const fn rated(rating: f64, search: Search) -> Rung {
    Rung { rating: (rating * 10.0 + 0.5) as Rating, search }
}

/// Every puzzle starts with these.
const PLAINEST: &[Rung] = &[
    rated(1.0, |at, finds| singles::full_house(&at.board, finds)),
    rated(1.1, last_cell::of_cage),
    rated(1.2, |at, finds| singles::hidden_in_blocks(&at.board, finds)),
    rated(1.5, |at, finds| singles::hidden_in_lines(&at.board, finds)),
];

/// Without cages, the order and the ratings are those of Sukaku Explainer.
const WITHOUT_CAGES: &[Rung] = &[
    rated(1.7, |at, finds| locked_candidates::direct_pointing(&at.board, finds)),
    rated(2.0, |at, finds| subsets::direct_hidden(&at.board, PAIR, finds)),
    rated(2.3, |at, finds| singles::naked(&at.board, finds)),
    rated(2.5, |at, finds| subsets::direct_hidden(&at.board, TRIPLE, finds)),
    rated(2.6, |at, finds| locked_candidates::pointing(&at.board, finds)),
    rated(2.8, |at, finds| locked_candidates::claiming(&at.board, finds)),
    rated(3.0, |at, finds| subsets::naked(&at.board, PAIR, finds)),
    rated(3.2, |at, finds| fish::find(&at.board, Houses(2), finds)),
    rated(3.4, |at, finds| subsets::hidden(&at.board, PAIR, finds)),
    rated(3.6, |at, finds| subsets::naked(&at.board, TRIPLE, finds)),
    rated(3.8, |at, finds| fish::find(&at.board, Houses(3), finds)),
    rated(4.0, |at, finds| subsets::hidden(&at.board, TRIPLE, finds)),
];

/// With cages, everything about sums comes before fish and the advanced techniques.
const WITH_CAGES: &[Rung] = &[
    rated(2.3, |at, finds| singles::naked(&at.board, finds)),
    rated(2.3, |at, finds| last_cell::of_region(at, MaxHouses(1), finds)),
    rated(2.3, combinations::of_cages),
    rated(2.4, |at, finds| combinations::pruned(at, MaxCells(2), finds)),
    rated(2.5, |at, finds| last_cell::of_region(at, MaxHouses(3), finds)),
    rated(2.6, |at, finds| locked_candidates::pointing(&at.board, finds)),
    rated(2.7, |at, finds| combinations::pruned(at, MaxCells(3), finds)),
    rated(2.8, |at, finds| locked_candidates::claiming(&at.board, finds)),
    rated(2.9, |at, finds| locked_cage_digit::find(at, Reach::Cages, finds)),
    rated(3.0, |at, finds| subsets::naked(&at.board, PAIR, finds)),
    rated(3.1, |at, finds| innies_outies::sums(at, MaxCells(2), MaxHouses(1), finds)),
    rated(3.2, |at, finds| last_cell::of_region(at, MaxHouses(ANY), finds)),
    rated(3.3, |at, finds| combinations::pruned(at, MaxCells(4), finds)),
    rated(3.4, |at, finds| subsets::hidden(&at.board, PAIR, finds)),
    rated(3.5, |at, finds| innies_outies::sums(at, MaxCells(2), MaxHouses(3), finds)),
    rated(3.6, |at, finds| subsets::naked(&at.board, TRIPLE, finds)),
    rated(3.8, |at, finds| confined_digit::find(at, Reach::Cages, finds)),
    rated(4.0, |at, finds| subsets::hidden(&at.board, TRIPLE, finds)),
    rated(4.0, |at, finds| combinations::pruned(at, MaxCells(ANY), finds)),
    rated(4.1, |at, finds| innies_outies::sums(at, MaxCells(3), MaxHouses(1), finds)),
    rated(4.2, |at, finds| conflicts::find(at, Reach::Cages, finds)),
    rated(4.4, |at, finds| killer_pair::find(at, Reach::Cages, finds)),
    rated(4.5, |at, finds| innies_outies::sums(at, MaxCells(3), MaxHouses(ANY), finds)),
    rated(4.6, sum_bounds::of_sums),
    rated(4.8, |at, finds| innies_outies::differences(at, MaxCells(2), finds)),
    rated(5.0, |at, finds| innies_outies::sums(at, MaxCells(4), MaxHouses(ANY), finds)),
    rated(5.2, |at, finds| locked_cage_digit::find(at, Reach::HiddenCages, finds)),
    rated(5.4, |at, finds| confined_digit::find(at, Reach::HiddenCages, finds)),
    rated(5.6, |at, finds| innies_outies::differences(at, MaxCells(3), finds)),
    rated(6.5, |at, finds| conflicts::find(at, Reach::HiddenCages, finds)),
    rated(6.7, |at, finds| killer_pair::find(at, Reach::HiddenCages, finds)),
    rated(6.8, sum_bounds::of_differences),
    rated(6.9, |at, finds| innies_outies::sums(at, MaxCells(5), MaxHouses(ANY), finds)),
    rated(7.0, |at, finds| innies_outies::differences(at, MaxCells(4), finds)),
    rated(3.2, |at, finds| fish::find(&at.board, Houses(2), finds)),
    rated(3.8, |at, finds| fish::find(&at.board, Houses(3), finds)),
];

/// Every puzzle ends with these. The last always applies, given the time.
const ADVANCED: &[Rung] = &[
    rated(4.0, |at, finds| single_digit::find(&at.board, Houses(2), finds)),
    rated(4.2, |at, finds| wings::find(&at.board, Cells(3), finds)),
    rated(4.5, |at, finds| unique_loop::find(&at.board, finds)),
    rated(5.0, |at, finds| subsets::naked(&at.board, QUAD, finds)),
    rated(5.2, |at, finds| fish::find(&at.board, Houses(4), finds)),
    rated(5.4, |at, finds| subsets::hidden(&at.board, QUAD, finds)),
    rated(5.4, |at, finds| single_digit::find(&at.board, Houses(3), finds)),
    rated(5.5, |at, finds| wings::find(&at.board, Cells(4), finds)),
    rated(5.6, |at, finds| bivalue_grave::find(&at.board, finds)),
    rated(5.8, |at, finds| single_digit::find(&at.board, Houses(4), finds)),
    rated(6.2, |at, finds| wings::find(&at.board, Cells(5), finds)),
    rated(6.5, |at, finds| xy_loop::find(&at.board, finds)),
    rated(6.6, |at, finds| wings::find(&at.board, Cells(6), finds)),
    rated(7.0, chains::alternating),
    rated(7.5, refutation::nishio),
    rated(8.0, chains::forcing),
    rated(8.5, refutation::assumption),
    rated(9.5, cases::find),
];

/// The searches for a position, in the order in which they are tried.
pub(super) fn rungs(position: &Position) -> impl DoubleEndedIterator<Item = &'static Rung> + Clone + use<> {
    let middle = if position.board.cages.is_empty() { WITHOUT_CAGES } else { WITH_CAGES };
    PLAINEST.iter().chain(middle).chain(ADVANCED)
}

/// What the first technique to apply finds, or nothing if that is sure to be rated above `ceiling`.
pub(super) fn easiest(
    position: &Position,
    purpose: Purpose,
    ceiling: Rating,
    watch: &Watch,
) -> Result<Vec<Deduction>, LogicError> {
    let ladder = rungs(position);
    // A rung above the ceiling is still tried before a later one below it, or the ceiling would change the grade.
    let out_of_reach = ladder.clone().rev().take_while(|rung| rung.rating > ceiling).count();
    for &rung in ladder.clone().take(ladder.count() - out_of_reach) {
        let deductions = Finds::new(purpose, rung, watch).search(position);
        if watch.is_over() {
            return Err(LogicError::Interrupted);
        }
        if !deductions.is_empty() {
            return Ok(deductions);
        }
    }
    Ok(Vec::new())
}
