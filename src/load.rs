//! The one way from an input to a puzzle that may be answered.
//!
//! A [`Reader`] gives each record as its text states it, and asks no solver. Two things about it may then be open, and a
//! [`Loader`] decides both by solving:
//!
//! - **Blocks.** SumoKuBot's JSON does not state its rules. Such a puzzle has blocks, unless it has a solution only
//!   without them. If one slip would also mend it as a killer, it may be either, and is refused.
//! - **The gate.** Prose, a rule's name in a title, or marks in a picture may be a rule that is not applied. A further
//!   rule can only remove solutions, so the puzzle passes if the clues that were read leave exactly one.
//!
//! Any other record passes at no cost. [`load`] and [`str::parse`] read and admit a single puzzle.
//!
//! ```
//! use sumoku::format::ReadOptions;
//! use sumoku::{Limits, load::load};
//!
//! let text = br#"{"N": 4, "givens": "1...............", "notes": "Corners are odd."}"#;
//! let refusal = load(text, ReadOptions::default(), &Limits::default()).unwrap_err();
//! assert!(refusal.to_string().contains("Corners are odd."));
//! assert!(load(text, ReadOptions::default().with_partial(true), &Limits::default()).is_ok());
//! ```

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::diagnose::{Mending, mending};
use crate::format::{Frame, ReadError, ReadOptions, Reader, Record};
use crate::model::Puzzle;
#[cfg(feature = "picture")]
use crate::picture;
use crate::solver::{Answer, Goal, Limits, Solver, Status, Strategy};

const BLOCKS_UNKNOWN: &str = "timed out before it was known whether blocks apply; --rules says whether they do";

/// How many unapplied things one message names.
const MOST_NAMED: usize = 4;

/// Why a record may not be answered.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It cannot be read, or what was read may be another puzzle than the one meant.
    #[error(transparent)]
    Invalid(ReadError),
    /// A limit was reached before that was known.
    #[error("{cause}")]
    #[non_exhaustive]
    Interrupted {
        /// What was left open, and how to go on.
        cause: String,
    },
}

impl From<ReadError> for LoadError {
    fn from(error: ReadError) -> Self {
        if error.is_interrupted() { Self::Interrupted { cause: error.cause().into() } } else { Self::Invalid(error) }
    }
}

/// What a [`Loader`] found out about a record that it admits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Admission {
    /// Whether the puzzle has a solution only without the blocks that it was read with, and has lost them.
    pub has_lost_blocks: bool,
    /// The answer for the loader's goal, if the puzzle had to be solved.
    pub answer: Option<Answer>,
}

/// Decides what reading leaves open, for one record after another.
pub struct Loader {
    /// Made when it is first needed, which for most inputs is never.
    solver: Option<Box<dyn Solver + Send>>,
    goal: Goal,
    takes_partial: bool,
    keeps_notes: bool,
}

impl Loader {
    /// A loader for records that were read with these options.
    pub fn new(options: &ReadOptions) -> Self {
        Self { solver: None, goal: Goal::FirstSolution, takes_partial: options.takes_partial(), keeps_notes: false }
    }

    /// Solves for this goal, so that [`Admission::answer`] spares the caller a second search.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// For a caller that writes the puzzle out with its label and notes: what those say needs no gate.
    pub fn with_notes_kept(self, keeps_notes: bool) -> Self {
        Self { keeps_notes, ..self }
    }

    /// Makes the record's puzzle the one that is meant, or refuses it. The time in `limits` is for all the searches.
    pub fn admit(&mut self, record: &mut Record, limits: &Limits) -> Result<Admission, LoadError> {
        let mut admission = Admission::default();
        if !record.needs_loading() {
            return Ok(admission);
        }
        let limits = &limits.started();
        let unapplied = self.unapplied(record);
        let is_gated = unapplied.is_some() && !self.takes_partial;
        let goal = if is_gated { Goal::Uniqueness } else { self.goal };
        if record.has_unstated_rules() {
            admission = self.decide_blocks(record, goal, limits)?;
        }
        let Some(unapplied) = unapplied else { return Ok(admission) };
        if self.takes_partial {
            record.warnings.push(unapplied);
            return Ok(admission);
        }
        let mut answer = admission.answer.take().unwrap_or_else(|| self.solver().solve(record.puzzle(), goal, limits));
        pass_gate(record, &unapplied, answer.status)?;
        if self.goal == Goal::FirstSolution {
            answer.status = Status::Solved;
        }
        Ok(Admission { answer: Some(answer), ..admission })
    }

    fn solver(&mut self) -> &mut dyn Solver {
        &mut **self.solver.get_or_insert_with(|| Strategy::Auto.solver())
    }

    /// A clause that names what would be lost in answering the record, if anything would.
    fn unapplied(&self, record: &Record) -> Option<String> {
        let lost = record.unapplied.iter().filter(|unapplied| !(self.keeps_notes && unapplied.is_in_puzzle));
        let lost = lost.map(|unapplied| unapplied.what.as_str()).unique().collect_vec();
        let named = lost.iter().take(MOST_NAMED).join("; ");
        let more = if lost.len() > MOST_NAMED { "; and more" } else { "" };
        (!lost.is_empty()).then(|| format!("what may be a rule is not applied ({named}{more})"))
    }

    /// Takes the blocks off a puzzle that has a solution only without them, unless it may be a mistyped killer.
    fn decide_blocks(&mut self, record: &mut Record, goal: Goal, limits: &Limits) -> Result<Admission, LoadError> {
        let interrupted = || LoadError::Interrupted { cause: BLOCKS_UNKNOWN.to_owned() };
        let mut solve = |puzzle: &Puzzle| match self.solver().solve(puzzle, goal, limits) {
            Answer { status: Status::Interrupted, solution: None, .. } => Err(interrupted()),
            answer => Ok(answer),
        };
        let as_killer = Admission { has_lost_blocks: false, answer: Some(solve(record.puzzle())?) };
        if as_killer.answer.as_ref().is_some_and(|answer| answer.solution.is_some()) {
            return Ok(as_killer);
        }
        let sumoku = record.puzzle().with_geometry(record.puzzle().geometry().without_blocks());
        let answer = solve(&sumoku)?;
        if answer.solution.is_none() {
            return Ok(as_killer);
        }
        match mending(record.puzzle(), self.solver(), limits) {
            Mending::Impossible => {
                record.puzzle = sumoku;
                Ok(Admission { has_lost_blocks: true, answer: Some(answer) })
            }
            Mending::Unknown => Err(interrupted()),
            Mending::By(change) => {
                let doubt = format!(
                    "it does not state its rules, and may be a sumoku, which has no blocks, or a killer with one slip \
                     ({change}); --rules sumoku or --rules killer says which"
                );
                if !self.takes_partial {
                    return Err(record.refusal(doubt).into());
                }
                record.warnings.push(doubt);
                Ok(as_killer)
            }
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}

fn pass_gate(record: &Record, unapplied: &str, status: Status) -> Result<(), LoadError> {
    let advice = "--partial answers the puzzle as read";
    let solutions = match status {
        Status::Unique => return Ok(()),
        Status::Multiple => "several solutions",
        Status::NoSolution => "no solution",
        _ => {
            let cause = format!("{unapplied}, and the time ran out before it was known whether that matters; {advice}");
            return Err(LoadError::Interrupted { cause });
        }
    };
    Err(record.refusal(format!("{unapplied}, and the clues that were read leave {solutions}; {advice}")).into())
}

/// Reads a record that has been found in an input, be it text or a picture. A [`Loader`] has yet to admit it.
pub fn read(frame: Frame, limits: &Limits) -> Result<Record, ReadError> {
    match frame.picture() {
        Some((file, options)) => read_picture(file, options, limits),
        None => frame.parse(),
    }
}

#[cfg(feature = "picture")]
fn read_picture(file: &[u8], options: &ReadOptions, limits: &Limits) -> Result<Record, ReadError> {
    match picture::read(file, options, &[], limits) {
        Ok(reading) => reading.into_record(options),
        Err(error @ picture::PictureError::Interrupted) => Err(ReadError::interrupted(error)),
        Err(error) => Err(ReadError::of_picture(&error, error.help())),
    }
}

#[cfg(not(feature = "picture"))]
fn read_picture(_: &[u8], _: &ReadOptions, _: &Limits) -> Result<Record, ReadError> {
    Err(ReadError::on_line(1, "this build cannot read pictures: it lacks the cargo feature `picture`"))
}

/// Reads and admits the one puzzle of a text or a picture, in any format.
pub fn load(input: &[u8], options: ReadOptions, limits: &Limits) -> Result<Record, LoadError> {
    let mut loader = Loader::new(&options);
    let limits = &limits.started();
    let mut record = match Reader::new(input, options.clone()).next_frame().filter(Frame::is_picture) {
        Some(picture) => read(picture, limits)?,
        None => Reader::new(input, options).only_record()?,
    };
    loader.admit(&mut record, limits)?;
    Ok(record)
}

/// [Loads](load) exactly one puzzle, with no options and no limit.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match load(text.as_bytes(), ReadOptions::default(), &Limits::default()) {
            Ok(record) => Ok(record.into_puzzle()),
            Err(LoadError::Invalid(error)) => Err(error),
            Err(LoadError::Interrupted { cause }) => Err(ReadError::on_line(1, cause)),
        }
    }
}
