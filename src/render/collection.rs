//! The puzzles of a run, kept in a temporary file so that any number of them takes little memory.

use std::io::{Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::board::printable_side;
use super::clues::{Clues, Surface};
use super::error::RenderError;
use super::figure::Figure;
use super::overlay::Overlay;
use super::rulebook::Rulebook;
use super::text::tidy;
use crate::format::{self, Format, ReadOptions, Reader, Symbols};
use crate::logic::Grade;
use crate::{Grid, Position, Puzzle, Status};

/// A collection of up to this many bytes needs no file.
const BYTES_IN_MEMORY: usize = 16 << 20;

/// What a layout must know of a puzzle before drawing it.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// The side of its grid.
    pub size: usize,
    /// How many solutions it has.
    pub status: Status,
    /// Its grade, if that is to be printed.
    pub grade: Option<Grade>,
    /// Whether its answer is to be printed.
    pub has_answer: bool,
    /// The smallest that its board can be printed, in points.
    pub(super) printable_side: f32,
    /// Where its record starts: the puzzle as JSON, then the digits of its answer.
    start: u64,
    json_length: usize,
}

/// Puzzles to print, with their answers.
pub struct Collection {
    records: SpooledTempFile,
    summaries: Vec<Summary>,
    rulebook: Rulebook,
    symbols: Symbols,
    /// What a player has written, which is drawn in the puzzle.
    pub progress: Option<Position>,
}

impl Collection {
    /// An empty collection whose digits are drawn with these symbols.
    pub fn new(symbols: Symbols) -> Self {
        Self {
            records: SpooledTempFile::new(BYTES_IN_MEMORY),
            summaries: Vec::new(),
            rulebook: Rulebook::default(),
            symbols,
            progress: None,
        }
    }

    /// Adds a puzzle, with the grade and the answer that are to be printed.
    pub fn add(
        &mut self,
        puzzle: Puzzle,
        status: Status,
        grade: Option<Grade>,
        answer: Option<&Grid>,
    ) -> Result<(), RenderError> {
        let clues = Clues::new(&puzzle, Surface::Paper);
        self.rulebook.add(&puzzle, &clues);
        let (size, label) = (puzzle.size(), puzzle.label().map(tidy));
        let mut record = format::write(&puzzle.with_label(label), Format::Json)?.into_bytes();
        let (start, json_length) = (self.records.seek(SeekFrom::End(0)).map_err(RenderError::Keep)?, record.len());
        record.extend(answer.map_or(&[][..], Grid::digits));
        self.records.write_all(&record).map_err(RenderError::Keep)?;
        self.summaries.push(Summary {
            size,
            status,
            grade,
            has_answer: answer.is_some(),
            printable_side: printable_side(&clues, size),
            start,
            json_length,
        });
        Ok(())
    }

    /// One for each puzzle, in the order of their adding.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    pub(super) fn rulebook(&self) -> &Rulebook {
        &self.rulebook
    }

    /// Reads a puzzle back, ready to draw.
    pub fn figure(&mut self, summary: &Summary) -> Result<Figure, RenderError> {
        let mut record = vec![0; summary.json_length + usize::from(summary.has_answer) * summary.size.pow(2)];
        self.records.seek(SeekFrom::Start(summary.start)).map_err(RenderError::ReadBack)?;
        self.records.read_exact(&mut record).map_err(RenderError::ReadBack)?;
        let (json, digits) = record.split_at(summary.json_length);
        let puzzle = Reader::new(json, ReadOptions::default()).only_record()?.into_puzzle();
        let mut overlay = Overlay::of(puzzle.givens());
        self.progress.iter().for_each(|position| overlay.write_position(position));
        Ok(Figure {
            overlay,
            puzzle,
            status: summary.status,
            band: summary.grade.map(Grade::band),
            answer: summary.has_answer.then(|| Grid::from_digits(digits.to_vec())).flatten().as_ref().map(Overlay::of),
            symbols: self.symbols.clone(),
        })
    }
}
