//! The report of a command whose answer is a puzzle.

use sumoku::Puzzle;

use super::record::Record;
use super::view::{Document, Report, Subject};
use crate::cli::draw::Drawing;

/// A puzzle that was made. Unless it is drawn, it is written in a form that every command reads.
pub struct Product {
    pub puzzle: Puzzle,
    /// Its column in CSV, beside the puzzle that it was made from and the columns that may be true only of that.
    pub column: &'static str,
}

impl Report for Product {
    fn line(&self, subject: &Subject) -> String {
        subject.symbols.write_puzzle(&self.puzzle)
    }

    fn record(&self, subject: &Subject) -> Record {
        Record::single(self.column, &self.line(subject))
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        document.heading(subject, None);
        document.drawing(&Drawing::new(&self.puzzle));
    }

    fn product(&self, subject: &Subject) -> Option<String> {
        Some(subject.symbols.write_json(&self.puzzle))
    }
}
