//! A whole line, or clues that meet in a cell, filled as one.

use crate::logic::clusters::Cluster;
use crate::logic::effect::by_digits;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::{list, one_of};

/// The most ways that are written out.
const MOST_LISTED: usize = 12;

/// So few cells can be tried by hand, however many ways they have.
const FEW_CELLS: usize = 4;

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let is_linked = |cluster: &&Cluster| cluster.members.sums.len() + cluster.members.parts.len() > 1;
    for cluster in state.clusters().iter().filter(is_linked).filter(|cluster| is_surveyable(cluster)) {
        let lost = cluster.unused(board);
        sink.remove(Technique::LinkedClues, 0, lost.clone(), || {
            let subject = cluster.subject(state);
            let spoiler_free = format!("{} can be filled in only some ways", subject.text);
            let rest = if cluster.ways.len() <= MOST_LISTED {
                format!(" can only be {}", list(cluster.all.iter().map(|way| cluster.tuple(way)), "or"))
            } else {
                let uses = by_digits(&lost).into_iter();
                let uses = uses.map(|(cells, digits)| format!("{} in {}", one_of(digits), board.cell_choice(cells)));
                format!(" would have to repeat a digit or break a clue with {}", list(uses, "or with"))
            };
            subject.then(&rest).spoiler_free(spoiler_free)
        })?;
    }
    CONTINUE
}

/// Whether a reader can see for themselves what all of its ways have in common.
pub fn is_surveyable(cluster: &Cluster) -> bool {
    cluster.clue_count == 1 || cluster.cells.len() <= FEW_CELLS || cluster.ways.len() <= MOST_LISTED
}
