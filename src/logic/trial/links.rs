//! The arrows that draw a proof.

use super::proof::{Ending, Proof};
use super::propagate::{Conflict, Event, Trial};
use crate::logic::deduction::LinkKind;
use crate::logic::effect::Candidate;

impl Trial<'_> {
    /// An arrow to each choice from the one that it follows most directly, and to each option that the conflict lacks.
    pub(super) fn links(&self, proof: &Proof) -> Vec<(Candidate, LinkKind, Candidate)> {
        let mut links = Vec::new();
        // Each event so far, with the choice that it goes back to.
        let mut origins: Vec<(Event, Candidate)> = Vec::new();
        for &event in &proof.events {
            let latest = origins.iter().rev().find(|(earlier, _)| self.leads_to(earlier, &event));
            let origin = latest.map_or(event.candidate, |&(_, origin)| origin);
            if event.is_choice() && origin != event.candidate {
                links.push((origin, LinkKind::Forces, event.candidate));
            }
            origins.push((event, if event.is_choice() { event.candidate } else { origin }));
        }
        if let Ending::Conflict(conflict) = proof.ending {
            let lost = origins.iter().filter(|(event, _)| !event.is_choice() && self.is_about(conflict, event));
            links.extend(lost.map(|&(event, origin)| (origin, LinkKind::RulesOut, event.candidate)));
        }
        // Within a cell it goes without saying.
        links.retain(|(from, _, to)| from.cell != to.cell);
        links
    }

    fn leads_to(&self, earlier: &Event, event: &Event) -> bool {
        let (from, to) = (earlier.candidate, event.candidate);
        match event.source() {
            Some(source) => self.is_about(source, earlier),
            None => {
                let is_rival = from.cell == to.cell || (from.digit == to.digit && self.board.sees(from.cell, to.cell));
                earlier.is_choice() && is_rival
            }
        }
    }

    /// Whether an event changes the options of a cell, a house or a sum.
    fn is_about(&self, source: Conflict, event: &Event) -> bool {
        let Candidate { cell, digit } = event.candidate;
        match source {
            Conflict::Cell(own) => cell == own,
            Conflict::House(house, own) => digit == own && self.board.is_in(cell, house),
            Conflict::Constraint(constraint) => self.constraints[constraint].cells().contains(&cell),
        }
    }
}
