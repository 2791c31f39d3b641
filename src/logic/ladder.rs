//! The order in which techniques are tried, and the rating of each.

use super::LogicError;
use super::deduction::Deduction;
use super::finds::{Finds, Purpose, Rung};
use super::position::Position;
use super::scale::Rating;
use super::sums::Reach;
use super::techniques::*;
use crate::Watch;

/// More houses or cells than any sum has.
const ANY: usize = usize::MAX;

const PLAINEST: &[Rung] = &[
    (10, |at, finds| singles::full_house(&at.board, finds)),
    (11, last_cell::of_cage),
    (12, |at, finds| singles::hidden(&at.board, true, finds)),
    (15, |at, finds| singles::hidden(&at.board, false, finds)),
];

/// Without cages, the order and the ratings are those of Sukaku Explainer.
const WITHOUT_CAGES: &[Rung] = &[
    (17, |at, finds| locked_candidates::direct_pointing(&at.board, finds)),
    (20, |at, finds| subsets::direct_hidden(&at.board, 2, finds)),
    (23, |at, finds| singles::naked(&at.board, finds)),
    (25, |at, finds| subsets::direct_hidden(&at.board, 3, finds)),
    (26, |at, finds| locked_candidates::pointing(&at.board, finds)),
    (28, |at, finds| locked_candidates::claiming(&at.board, finds)),
    (30, |at, finds| subsets::naked(&at.board, 2, finds)),
    (32, |at, finds| fish::find(&at.board, 2, finds)),
    (34, |at, finds| subsets::hidden(&at.board, 2, finds)),
    (36, |at, finds| subsets::naked(&at.board, 3, finds)),
    (38, |at, finds| fish::find(&at.board, 3, finds)),
    (40, |at, finds| subsets::hidden(&at.board, 3, finds)),
];

/// With cages, everything about sums comes before fish and the advanced techniques.
const WITH_CAGES: &[Rung] = &[
    (23, |at, finds| singles::naked(&at.board, finds)),
    (23, |at, finds| last_cell::of_region(at, 1..=1, finds)),
    (23, combinations::of_cages),
    (24, |at, finds| combinations::pruned(at, 2, finds)),
    (25, |at, finds| last_cell::of_region(at, 2..=3, finds)),
    (26, |at, finds| locked_candidates::pointing(&at.board, finds)),
    (27, |at, finds| combinations::pruned(at, 3, finds)),
    (28, |at, finds| locked_candidates::claiming(&at.board, finds)),
    (29, |at, finds| locked_cage_digit::find(at, Reach::Cages, finds)),
    (30, |at, finds| subsets::naked(&at.board, 2, finds)),
    (31, |at, finds| innies_outies::sums(at, 2, 1, finds)),
    (32, |at, finds| last_cell::of_region(at, 4..=ANY, finds)),
    (33, |at, finds| combinations::pruned(at, 4, finds)),
    (34, |at, finds| subsets::hidden(&at.board, 2, finds)),
    (35, |at, finds| innies_outies::sums(at, 2, 3, finds)),
    (36, |at, finds| subsets::naked(&at.board, 3, finds)),
    (38, |at, finds| confined_digit::find(at, Reach::Cages, finds)),
    (40, |at, finds| subsets::hidden(&at.board, 3, finds)),
    (40, |at, finds| combinations::pruned(at, ANY, finds)),
    (41, |at, finds| innies_outies::sums(at, 3, 1, finds)),
    (42, |at, finds| conflicts::find(at, Reach::Cages, finds)),
    (44, |at, finds| killer_pair::find(at, Reach::Cages, finds)),
    (45, |at, finds| innies_outies::sums(at, 3, ANY, finds)),
    (46, |at, finds| sum_bounds::find(at, false, finds)),
    (48, |at, finds| innies_outies::differences(at, 2, finds)),
    (50, |at, finds| innies_outies::sums(at, 4, ANY, finds)),
    (52, |at, finds| locked_cage_digit::find(at, Reach::HiddenCages, finds)),
    (54, |at, finds| confined_digit::find(at, Reach::HiddenCages, finds)),
    (56, |at, finds| innies_outies::differences(at, 3, finds)),
    (65, |at, finds| conflicts::find(at, Reach::HiddenCages, finds)),
    (67, |at, finds| killer_pair::find(at, Reach::HiddenCages, finds)),
    (68, |at, finds| sum_bounds::find(at, true, finds)),
    (69, |at, finds| innies_outies::sums(at, 5, ANY, finds)),
    (70, |at, finds| innies_outies::differences(at, 4, finds)),
    (32, |at, finds| fish::find(&at.board, 2, finds)),
    (38, |at, finds| fish::find(&at.board, 3, finds)),
];

const ADVANCED: &[Rung] = &[
    (40, |at, finds| single_digit::find(&at.board, 2, finds)),
    (42, |at, finds| wings::find(&at.board, 3, finds)),
    (45, |at, finds| unique_loop::find(&at.board, finds)),
    (50, |at, finds| subsets::naked(&at.board, 4, finds)),
    (52, |at, finds| fish::find(&at.board, 4, finds)),
    (54, |at, finds| subsets::hidden(&at.board, 4, finds)),
    (54, |at, finds| single_digit::find(&at.board, 3, finds)),
    (55, |at, finds| wings::find(&at.board, 4, finds)),
    (56, |at, finds| bivalue_grave::find(&at.board, finds)),
    (58, |at, finds| single_digit::find(&at.board, 4, finds)),
    (62, |at, finds| wings::find(&at.board, 5, finds)),
    (65, |at, finds| xy_loop::find(&at.board, finds)),
    (66, |at, finds| wings::find(&at.board, 6, finds)),
    (70, chains::alternating),
    (75, refutation::nishio),
    (80, chains::forcing),
    (85, refutation::assumption),
    (95, cases::find),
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
    let out_of_reach = ladder.clone().rev().take_while(|rung| rung.0 > ceiling).count();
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
