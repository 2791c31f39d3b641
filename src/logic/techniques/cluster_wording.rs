//! Says what ties a cluster together, and how it can be filled.

use itertools::Itertools;

use super::clue_wording::demand;
use crate::logic::clusters::Cluster;
use crate::logic::deduction::Reason;
use crate::logic::state::State;
use crate::logic::sums::KnownSum;
use crate::logic::ways::Ways;
use crate::logic::wording::{braced, list, symbol};
use crate::model::DigitSet;

impl Cluster {
    /// Its sum, if that is all that it is.
    pub fn only_sum<'a>(&self, state: &'a State) -> Option<&'a KnownSum> {
        let [number] = self.members.sums[..] else { return None };
        state.short_sums().nth(number).filter(|_| self.members.parts.is_empty())
    }

    fn sums<'a>(&self, state: &'a State) -> impl Iterator<Item = &'a KnownSum> {
        self.members.sums.iter().filter_map(|&number| state.short_sums().nth(number))
    }

    fn constraints(&self, state: &State) -> Vec<usize> {
        self.members.parts.iter().map(|&part| state.board.clues.primitives[part].constraint).dedup().collect()
    }

    /// A reason that ends in the cluster as the subject of a verb, and relies on the candidates of its cells.
    pub fn subject(&self, state: &State) -> Reason {
        let board = &state.board;
        let reason = match self.only_sum(state) {
            Some(sum) => sum.derivation(board),
            None => {
                let cages = self.sums(state).map(|sum| sum.derivation(board).then(" must be filled too"));
                let demands = self.constraints(state).into_iter().map(|number| demand(board, number, &self.cells));
                let mut reason = demands.chain(cages).reduce(Reason::and).unwrap_or_default();
                let parts = self.members.parts.iter().map(|&part| &board.clues.primitives[part]);
                reason.filled.extend(parts.flat_map(|part| board.filled_among(&part.cells)));
                let opening = if self.clue_count == 1 { "Its cells" } else { "Together" };
                reason.then(&format!(". {opening} {}", board.cell_list(self.cells.iter().copied())))
            }
        };
        reason.using_cells(board, self.cells.iter().copied())
    }

    /// "the 9 cage at r1c1", or "the dot at r1c1 and the dot at r1c2".
    pub fn name(&self, state: &State) -> String {
        let board = &state.board;
        let clues = self.constraints(state).into_iter().map(|number| board.clues.descriptions[number].name.clone());
        list(clues.chain(self.sums(state).map(|sum| sum.citation(board))), "and")
    }

    pub fn digits_of(&self, way: usize) -> DigitSet {
        self.ways[way].iter().copied().collect()
    }

    /// Some of the ways, written out. Those that are all that the ways `among` make of one set of digits are given as
    /// that set, "{1,4}", and the others in the order of the cells, "(4,1)".
    pub fn cases(&self, state: &State, ways: Ways, among: Ways) -> Vec<String> {
        let is_cage_like = self.is_cage_like(&state.board);
        let split_sets = (among - ways).iter().map(|way| self.digits_of(way)).collect_vec();
        let case = |way: usize| match self.digits_of(way) {
            set if is_cage_like && !split_sets.contains(&set) => braced(set),
            _ => self.tuple(way),
        };
        ways.iter().map(case).unique().collect()
    }

    /// "(4,1)".
    pub fn tuple(&self, way: usize) -> String {
        format!("({})", self.ways[way].iter().copied().map(symbol).join(","))
    }
}
