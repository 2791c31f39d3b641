//! Alternating and forcing chains: every option for a cell or a house leads to the loss of one candidate.
//!
//! They are found backwards, by assuming that candidate until the cell or house has no option left.

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::deduction::{LinkKind, Reason};
use crate::logic::effect::Candidate;
use crate::logic::notation;
use crate::logic::sink::{DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::trial::{Cause, Conflict, Event, Scope, Trial, refute_each};
use crate::logic::wording::{one_of, symbol};
use crate::model::DigitSet;

/// Chains from a cell or a house with two options.
pub fn alternating(state: &State, sink: &mut DeductionSink) -> Flow {
    let victims = state.screens.chain_victims(&state.board).map(|victims| &victims.alternating[..]);
    find(state, Scope::Alternating, victims, sink)
}

/// Chains from a cell or a house with any number of options.
pub fn forcing(state: &State, sink: &mut DeductionSink) -> Flow {
    let victims = state.screens.chain_victims(&state.board).map(|victims| &victims.forcing[..]);
    find(state, Scope::Forcing, victims, sink)
}

fn find(state: &State, scope: Scope, victims: Option<&[DigitSet]>, sink: &mut DeductionSink) -> Flow {
    let technique = if scope == Scope::Alternating { Technique::AlternatingChain } else { Technique::ForcingChain };
    let suspects = victims.unwrap_or(state.board.candidate_table());
    refute_each(state, scope, technique, suspects, sink, &|trial, fork| reason(&state.board, trial, fork))
}

fn reason(board: &PencilGrid, trial: &Trial, fork: Conflict) -> Reason {
    let options = trial.options_of(fork).collect_vec();
    let chains = options.iter().map(|&option| trial.chain_from(option).collect_vec()).collect_vec();
    let cells = options.iter().map(|option| option.cell).dedup();
    let opening = match fork {
        Conflict::House(house, digit) => board.only_places(house, digit),
        _ => format!("{} is {}", board.cell_list(cells.clone()), one_of(board.candidates(options[0].cell))),
    };
    let branches = chains.iter().map(|chain| branch(board, chain)).join(". ");
    let text = format!("{opening}. {branches}. One of these holds");
    // Read from its struck end, every other event of a chain is a digit that holds.
    let holding =
        |chain: &Vec<Event>| chain.iter().step_by(2).map(|event| notation::placement(board, event.candidate)).join(">");
    let brief = format!("either {}", chains.iter().map(holding).join(" or "));
    let mut reason = trial.relying_on(fork, Reason::new(text, cells).in_own_cells(board).in_brief(brief));
    for chain in &chains {
        reason = reason.with_chain(LinkKind::RulesOut, chain.iter().map(|event| event.candidate));
    }
    for event in chains.iter().flatten() {
        reason.cells.push(event.candidate.cell);
        reason = event.source().into_iter().fold(reason, |reason, source| trial.relying_on(source, reason));
    }
    reason
}

/// Reads a chain from its struck end: if that is true after all, each choice is false and each strike true.
fn branch(board: &PencilGrid, chain: &[Event]) -> String {
    let denial = |Candidate { cell, digit }| format!("{} is not {}", board.cell_name(cell), symbol(digit));
    let links = chain[1..].chunks(2).map(|link| match (link[0].cause, link.get(1)) {
        (_, None) => denial(link[0].candidate),
        (Cause::LastPlace(house), Some(next)) => {
            let (forced, name) = (board.statement(next.candidate), board.house_name(house));
            format!("{}, {forced} (other place in {name})", denial(link[0].candidate))
        }
        (_, Some(next)) => format!("{} (other candidate)", board.statement(next.candidate)),
    });
    format!("If {}, then {}", board.statement(chain[0].candidate), links.format(", "))
}
