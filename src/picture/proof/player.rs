//! How far the player has got. What cannot be read is left open, so that it never counts as their mistake.

use crate::picture::detail::{Detail, Doubt, listed};
use crate::picture::evidence::{CellEvidence, Evidence, Notes};
use crate::{Cell, Digit, Grid, Position};

/// The costs up to which the solution's digit is believed, if it is typed and if it is handwritten.
const PLAUSIBLE: [f32; 2] = [1.5, 3.0];

/// The cost up to which any other typed digit is believed.
const CERTAIN: f32 = 0.03;

/// How many digits are offered for a cell that cannot be read.
const ALTERNATIVES: usize = 3;

pub struct Progress {
    pub position: Position,
    pub doubts: Vec<Doubt>,
    pub warnings: Vec<String>,
}

impl Progress {
    pub fn new(evidence: &Evidence, givens: &Grid, solution: Option<&Grid>) -> Self {
        let mut progress = Self { position: givens.clone().into(), doubts: Vec::new(), warnings: Vec::new() };
        let cells = evidence.cells.iter().enumerate().map(|(index, seen)| (evidence.cell(index), seen));
        let open: Vec<_> = cells.filter(|&(cell, _)| givens.get(cell).is_none()).collect();
        let right = |cell| solution.and_then(|solution| solution.get(cell));
        progress.add_digits(&open, &right);
        progress.add_marks(&open, &right);
        progress
    }

    fn add_digits(&mut self, open: &[(Cell, &CellEvidence)], right: &dyn Fn(Cell) -> Option<Digit>) {
        for &(cell, seen) in open.iter().filter(|(_, seen)| seen.likeliest() != 0 && seen.players > 0.0) {
            let cost = |digit: &Digit| seen.digit[usize::from(*digit)];
            let mut digits: Vec<Digit> = (1..=self.position.size() as Digit).collect();
            digits.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
            let is_handwritten = seen.handwritten > 0.0;
            let plausible = right(cell).filter(|digit| cost(digit) < PLAUSIBLE[usize::from(is_handwritten)]);
            // No reading of a real hand is sure enough to accuse its writer.
            let certain = Some(digits[0]).filter(|digit| cost(digit) < CERTAIN && !is_handwritten);
            match plausible.or(certain) {
                Some(digit) => self.position.set_digit(cell, Some(digit)),
                None => {
                    let entry = |digit| Detail::Entry { cell, digit };
                    let alternatives = digits.into_iter().take(ALTERNATIVES).map(Some).map(entry).collect();
                    self.doubts.push(Doubt::new(entry(None), alternatives, seen.frame));
                }
            }
        }
        if !self.doubts.is_empty() {
            let places: Vec<_> = self.doubts.iter().map(|doubt| doubt.read.place()).collect();
            self.warnings
                .push(format!("the player's writing at {} is unclear or wrong, and is left out", listed(&places)));
        }
    }

    fn add_marks(&mut self, open: &[(Cell, &CellEvidence)], right: &dyn Fn(Cell) -> Option<Digit>) {
        let (mut marked, mut illegible, mut lacking) = (Vec::new(), Vec::new(), 0);
        for &(cell, seen) in open.iter().filter(|(_, seen)| seen.likeliest() == 0) {
            match (seen.notes, right(cell)) {
                (Notes::None, _) => {}
                (Notes::Illegible, _) => illegible.push(cell),
                (Notes::Legible { digits, absent }, Some(right)) if !digits.contains(right) => {
                    lacking += 1;
                    if absent.contains(right) { marked.push((cell, digits)) } else { illegible.push(cell) }
                }
                (Notes::Legible { digits, .. }, _) => marked.push((cell, digits)),
            }
        }
        // Many players note only where a few digits can go, which says nothing of what else a cell may hold.
        if lacking > 2 && 5 * lacking > marked.len() + illegible.len() {
            self.warnings.push("the pencil marks are not full lists of candidates, so they are passed over".into());
            return;
        }
        for (cell, digits) in marked {
            match digits.single() {
                // As in a typed line of marks, a cell with one candidate is decided.
                Some(digit) if right(cell) == Some(digit) => self.position.set_digit(cell, Some(digit)),
                _ if digits.len() < self.position.size() => self.position.set_marks(cell, digits),
                _ => {}
            }
        }
        if !illegible.is_empty() {
            self.warnings.push(format!("the pencil marks at {} cannot be read, and are left out", listed(&illegible)));
        }
    }
}
