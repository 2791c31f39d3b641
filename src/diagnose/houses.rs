//! Which houses and rules a puzzle was meant to have.

use super::probe::Probe;
use crate::model::{Geometry, Puzzle};
use crate::rules::allowing_repeats;
use crate::solver::{Answer, Goal, Status};

/// Rules that suit a puzzle better than those it was read with.
#[derive(Clone, Copy, Debug)]
pub(super) enum OtherRules {
    /// It has exactly one solution with these houses.
    Houses(Geometry),
    /// It has a solution without blocks and with digits that may repeat in a cage.
    RepeatsInCages { is_unique: bool },
}

/// For a puzzle with no solution: blocks turned on their side, or none at all.
pub(super) fn other_blocks(puzzle: &Puzzle, probe: &mut Probe) -> Option<OtherRules> {
    let others = [puzzle.geometry().transposed(), puzzle.geometry().without_blocks()];
    others.into_iter().find(|&other| is_proper_with(puzzle, other, probe)).map(OtherRules::Houses)
}

/// For a puzzle with several solutions: the diagonals as houses.
pub(super) fn with_diagonals(puzzle: &Puzzle, probe: &mut Probe) -> Option<OtherRules> {
    let diagonal = puzzle.geometry().with_diagonals(true);
    is_proper_with(puzzle, diagonal, probe).then_some(OtherRules::Houses(diagonal))
}

/// For a puzzle with no solution: digits that may repeat in a cage.
///
/// A killer's blocks, which may only have been assumed, go too. Several solutions are no sign of repeats then, nor if a
/// single change makes the puzzle proper.
pub(super) fn with_repeats_in_cages(puzzle: &Puzzle, is_mended: bool, probe: &mut Probe) -> Option<OtherRules> {
    if puzzle.cages().is_empty() || puzzle.has_regions() {
        return None;
    }
    let mut constraints = puzzle.constraints().to_vec();
    constraints.extend(puzzle.cages().iter().filter_map(allowing_repeats));
    let blockless = puzzle.with_geometry(puzzle.geometry().without_blocks()).with_cages(Vec::new());
    match probe.attempt(&blockless.with_constraints(constraints).ok()?, Goal::Uniqueness) {
        Answer { status: Status::Unique, .. } => Some(OtherRules::RepeatsInCages { is_unique: true }),
        Answer { solution: Some(_), .. } if !is_mended && !puzzle.kind().has_blocks() => {
            Some(OtherRules::RepeatsInCages { is_unique: false })
        }
        _ => None,
    }
}

fn is_proper_with(puzzle: &Puzzle, geometry: Geometry, probe: &mut Probe) -> bool {
    geometry != puzzle.geometry() && with_houses(puzzle, geometry).is_some_and(|other| probe.is_proper(&other))
}

/// The puzzle with other houses, unless a constraint needs those that it has.
fn with_houses(puzzle: &Puzzle, geometry: Geometry) -> Option<Puzzle> {
    puzzle.with_geometry(geometry).with_constraints(puzzle.constraints().to_vec()).ok()
}
