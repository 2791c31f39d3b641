//! A puzzle on its way through a command, and where it came from.

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::{Duration, Instant};

use sumoku::format::{Columns, Record};
use sumoku::load::{LoadError, Loader};
use sumoku::{Answer, ClassicGrid, Limits, Position, Puzzle};

use crate::cli::draw::{Drawing, Look};
use crate::cli::exit::Exit;
use crate::cli::messages::{Level, Topic};

static READER_WARNING: Topic = Topic::new(Level::Warning, Exit::Success, "warnings came from reading the input");
static WITHOUT_BLOCKS: Topic = Topic::new(Level::Note, Exit::Success, "puzzles were read as sumoku");
static READING: Topic = Topic::new(Level::Note, Exit::Success, "pictures were read");
static PLAYED: Topic = Topic::new(Level::Note, Exit::Success, "pictures have a player's digits");

/// A line of an input. It displays as `puzzles.txt:12`.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<str>,
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source, self.line)
    }
}

/// One puzzle of a run.
pub struct Entry {
    /// How many records came before it, unreadable ones included. It does not depend on the threads.
    pub index: u64,
    pub place: Place,
    /// What loading it found out, and how long that took, so that it need not be solved again.
    pub solved: Option<(Answer, Duration)>,
    has_lost_blocks: bool,
    body: Body,
}

enum Body {
    Bare(Puzzle),
    Read(Record),
}

impl Entry {
    /// A puzzle that came with nothing else.
    pub fn new(index: u64, place: Place, puzzle: Puzzle) -> Self {
        Self { index, place, solved: None, has_lost_blocks: false, body: Body::Bare(puzzle) }
    }

    /// A puzzle that the command made itself.
    pub fn made(index: u64, puzzle: Puzzle) -> Self {
        Self::new(index, Place { source: "puzzle".into(), line: index + 1 }, puzzle)
    }

    pub(super) fn read(index: u64, source: Arc<str>, record: Record) -> Self {
        Self {
            index,
            place: Place { source, line: record.line() },
            solved: None,
            has_lost_blocks: false,
            body: Body::Read(record),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        match &self.body {
            Body::Bare(puzzle) => puzzle,
            Body::Read(record) => record.puzzle(),
        }
    }

    pub fn into_puzzle(self) -> Puzzle {
        match self.body {
            Body::Bare(puzzle) => puzzle,
            Body::Read(record) => record.into_puzzle(),
        }
    }

    /// What came with the puzzle, such as a solution.
    pub fn record(&self) -> Option<&Record> {
        match &self.body {
            Body::Bare(_) => None,
            Body::Read(record) => Some(record),
        }
    }

    /// The position in a picture, if the player has made a start.
    pub fn played(&self) -> Option<&Position> {
        self.record()?.position().filter(|&position| *position != self.puzzle().givens().clone().into())
    }

    pub fn columns(&self) -> Option<&Columns> {
        self.record().map(Record::columns)
    }

    /// The givens, if this is a plain 9x9 Sudoku that needs nothing else to be answered on a line.
    pub fn as_plain_classic(&self, ignores_fields: bool) -> Option<ClassicGrid> {
        let has_fields = |record: &Record| record.solution().is_some() || !record.columns().values().is_empty();
        let has_more = self.puzzle().label().is_some() || self.record().is_some_and(has_fields);
        let has_messages = self.remarks().next().is_some() || self.reading().is_some() || self.needs_loading();
        self.puzzle().as_classic().filter(|_| (ignores_fields || !has_more) && !has_messages)
    }

    pub fn needs_loading(&self) -> bool {
        self.record().is_some_and(Record::needs_loading)
    }

    /// Has the loader decide what reading left open. No command may answer the puzzle before this.
    pub fn load(&mut self, loader: &mut Loader, limits: &Limits) -> Result<(), LoadError> {
        let Body::Read(record) = &mut self.body else { return Ok(()) };
        let started = Instant::now();
        let admission = loader.admit(record, limits)?;
        self.has_lost_blocks = admission.has_lost_blocks;
        self.solved = admission.answer.map(|answer| (answer, started.elapsed()));
        Ok(())
    }

    /// What the user should be told about how the puzzle was read.
    pub fn remarks(&self) -> impl Iterator<Item = (&'static Topic, &str)> {
        let warnings =
            self.record().into_iter().flat_map(Record::warnings).map(|warning| (&READER_WARNING, warning.as_str()));
        let note = "it has a solution only without blocks, so it is read as sumoku; --rules overrides that";
        let played =
            "the player's digits and pencil marks are no givens: hint, explain, play and render start from them";
        warnings
            .chain(self.has_lost_blocks.then_some((&WITHOUT_BLOCKS, note)))
            .chain(self.played().map(|_| (&PLAYED, played)))
    }

    /// Hands over the remarks, after the drawing of a picture if there is one.
    pub fn tell(&self, tell: &mut dyn FnMut(&'static Topic, &str)) {
        self.reading().iter().for_each(|drawing| tell(&READING, drawing));
        self.remarks().for_each(|(topic, remark)| tell(topic, remark));
    }

    /// What a picture was read as, drawn for somebody at a terminal to compare with it.
    fn reading(&self) -> Option<String> {
        self.record()?.position().filter(|_| io::stderr().is_terminal())?;
        let drawing = Drawing::new(self.puzzle()).axes().render(&Look::default());
        Some(format!("the picture is read as\n{drawing}"))
    }
}
