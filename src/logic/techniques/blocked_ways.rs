//! A candidate goes if each way to fill a cage, a sum or a clue that allows it is blocked by one neighbour.
//!
//! Nothing is followed further than that: no way leads to another digit before it meets its obstacle.

use itertools::Itertools;

use super::linked_clues::is_surveyable;
use super::obstacle::{Obstacle, ObstacleSearch, Rivals};
use crate::filters::cage::PerCell;
use crate::logic::clusters::Cluster;
use crate::logic::deduction::Reason;
use crate::logic::effect::Candidate;
use crate::logic::notation;
use crate::logic::scale::Rating;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::{CageKinds, State};
use crate::logic::sums::KnownSum;
use crate::logic::technique::Technique;
use crate::logic::ways::Ways;
use crate::logic::wording::{capitalized, list, symbol};
use crate::model::{CellIndex, CellSet, DigitSet};

/// The most combinations, and the most obstacles, in one step.
const MOST_CASES: usize = 8;
const MOST_OBSTACLES: usize = 4;

/// More ways never come down to few enough cases.
const MOST_WAYS: usize = 150;

/// A candidate, and the ways of a cluster that allow it.
struct Target<'a> {
    cluster: &'a Cluster,
    candidate: Candidate,
    ways: Ways,
}

pub fn find(state: &State, kinds: CageKinds, sink: &mut DeductionSink) -> Flow {
    let (board, with_derived) = (&state.board, kinds == CageKinds::HiddenCages);
    let rivals = Rivals::new(state, with_derived);
    for cluster in state.clusters().iter().filter(|cluster| with_derived || !cluster.is_derived) {
        board.check_time()?;
        let mut search = ObstacleSearch::new(state, cluster, &rivals);
        for target in targets(state, cluster) {
            let is_told = !target.ways.is_empty() || (target.is_outside() && is_surveyable(cluster));
            if is_told
                && !search.has_free(target.ways)
                && target.ways.len() <= MOST_WAYS
                && sink.concerns(|wanted| wanted == target.candidate)
                && let Some(blocks) = search.blocking(target.ways).filter(|blocks| blocks.len() <= MOST_OBSTACLES)
            {
                target.conclude(state, &blocks, sink)?;
            }
        }
    }
    CONTINUE
}

/// The candidates of a cluster's cells, then those of the cells that see two or more of them.
fn targets<'a>(state: &State, cluster: &'a Cluster) -> Vec<Target<'a>> {
    let board = &state.board;
    let mut targets = Vec::new();
    let (mut see_one, mut see_two) = (CellSet::EMPTY, CellSet::EMPTY);
    for (index, &cell) in cluster.cells.iter().enumerate() {
        let target = |digit| Target { cluster, candidate: Candidate { cell, digit }, ways: cluster.with(index, digit) };
        targets.extend(board.candidates(cell).iter().map(target));
        see_two |= board.seeing(see_one, [cell]);
        see_one |= *board.peers(cell);
    }
    for cell in (see_two - cluster.cell_set).iter() {
        let seen = cluster.cells.iter().positions(|&own| board.sees(cell, own)).collect::<PerCell<_>>();
        for digit in board.candidates(cell).iter() {
            let ways = seen.iter().fold(cluster.all, |ways, &index| ways - cluster.with(index, digit));
            targets.extend((ways != cluster.all).then_some(Target {
                cluster,
                candidate: Candidate { cell, digit },
                ways,
            }));
        }
    }
    targets
}

impl Target<'_> {
    fn is_outside(&self) -> bool {
        !self.cluster.cell_set.contains(self.candidate.cell)
    }

    fn conclude(&self, state: &State, blocks: &[(Obstacle, Ways)], sink: &mut DeductionSink) -> Flow {
        let least_surcharge = blocks.len().saturating_sub(1) as Rating;
        if !sink.wants(least_surcharge) {
            return CONTINUE;
        }
        let cases = blocks.iter().map(|&(_, ways)| self.cluster.cases(state, ways, self.ways)).collect_vec();
        let count: usize = cases.iter().map(Vec::len).sum();
        // What one digit or one cell needs is checked without a list.
        let is_one_need =
            matches!(blocks, [(Obstacle::Digit(..) | Obstacle::Cell(_), _)]) && is_surveyable(self.cluster);
        if count > MOST_CASES && !is_one_need {
            return CONTINUE;
        }
        let is_difference = self.cluster.only_sum(state).is_some_and(KnownSum::is_difference);
        let technique = match blocks {
            [] | [(Obstacle::Digit(..), _)] if is_difference => Technique::LockedDifferenceDigit,
            [(Obstacle::Digit(..), _)] => Technique::CrowdedDigit,
            _ if self.is_outside() => Technique::DeniedDigit,
            _ => Technique::BlockedCombinations,
        };
        let marks = vec![(self.candidate.cell, DigitSet::of(self.candidate.digit))];
        let surcharge = least_surcharge + Rating::from(count > MOST_CASES / 2);
        sink.remove(technique, surcharge, marks, || self.reason(state, blocks, &cases))
    }

    fn reason(&self, state: &State, blocks: &[(Obstacle, Ways)], cases: &[Vec<String>]) -> Reason {
        let (board, Candidate { cell, digit }) = (&state.board, self.candidate);
        let sees_it = |&own: &CellIndex| board.sees(cell, own) && board.candidates(own).contains(digit);
        let held =
            format!("{} in {}", symbol(digit), board.cell_choice(self.cluster.cells.iter().copied().filter(sees_it)));
        let all = cases.concat();
        let is_listed = all.len() <= MOST_CASES;
        let order = board.cell_list(self.cluster.cells.iter().copied());
        let is_ordered = all.iter().any(|case| case.starts_with('(')) && self.cluster.members.parts.is_empty();
        let options = if is_ordered { format!("{} in {order}", list(&all, "or")) } else { list(&all, "or") };
        let opening = match (self.is_outside(), is_listed) {
            _ if blocks.is_empty() => format!(" cannot be filled without {held}"),
            (true, true) => format!(" must have {held}, or else be {options}"),
            (true, false) => format!(" must have {held}. Any way without"),
            (false, true) => format!(", with {}, can only be {options}", board.statement(self.candidate)),
            (false, false) => format!(", with {}, in every way", board.statement(self.candidate)),
        };
        let mut reason = self.cluster.subject(state).then(&opening);
        for (&(obstacle, _), own) in blocks.iter().zip(cases) {
            let which = match (is_listed, blocks.len(), own.len()) {
                (false, ..) => String::new(),
                (true, 1, 1) => ". That".to_owned(),
                (true, 1, _) => ". Each".to_owned(),
                _ => format!(". {}", capitalized(list(own, "or"))),
            };
            reason = obstacle.after(state, reason.then(&format!("{which} would leave")));
        }
        if !blocks.is_empty() {
            reason.brief += &format!(", blocked with {}", notation::placement(board, self.candidate));
        }
        reason
    }
}
