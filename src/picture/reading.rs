//! What a picture is taken to show.

use super::detail::{Doubt, corners};
use super::vision::point::Frame;
use crate::format::{Columns, ReadError, ReadOptions, Record, Unapplied};
use crate::{Cell, Position, Puzzle};

const HELP: &str = "to mend what was read, save it: sumoku convert --partial --to killer PICTURE -o draft.killer";

/// The puzzle that a picture is taken to show, and how far that can be trusted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The likeliest puzzle.
    pub puzzle: Puzzle,
    /// Its givens, with the player's digits and pencil marks. A cell in which those cannot be read is open.
    pub position: Position,
    /// The spots to ask about.
    pub doubts: Vec<Doubt>,
    /// Why this may not be the puzzle in the picture, each as a clause. If there is any, it must not be answered.
    pub objections: Vec<String>,
    /// What may be a rule and is not applied, each as a noun phrase. It is for the gate of [`load`](mod@crate::load).
    pub unapplied: Vec<String>,
    /// What the user should check, the doubts included.
    pub warnings: Vec<String>,
    /// Where each cell is.
    pub(super) frames: Vec<Frame>,
}

impl Reading {
    /// Where a cell of the grid is in the picture, as [`Doubt::corners`] gives it.
    pub fn corners(&self, cell: Cell) -> Option<[[f32; 2]; 4]> {
        let geometry = self.puzzle.geometry();
        self.frames.get(geometry.contains(cell).then(|| geometry.index(cell))?).copied().map(corners)
    }

    /// The record for a [`Loader`](crate::load::Loader) to admit. An objection refuses it, unless the options take
    /// partial readings.
    pub fn into_record(self, options: &ReadOptions) -> Result<Record, ReadError> {
        let Self { puzzle, position, objections, unapplied, mut warnings, .. } = self;
        if !objections.is_empty() && !options.takes_partial() {
            let cause = format!("{}; --partial takes it as read", objections.join("; "));
            return Err(ReadError::of_picture(cause, Some(HELP)));
        }
        warnings.extend(objections);
        Ok(Record {
            puzzle,
            line: 1,
            solution: None,
            columns: Columns::default(),
            warnings,
            has_unstated_rules: false,
            unapplied: unapplied.into_iter().map(|what| Unapplied { what, is_in_puzzle: false }).collect(),
            position: Some(Box::new(position)),
        })
    }
}
