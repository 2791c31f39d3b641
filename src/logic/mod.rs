//! Solving by logic alone, the way a person does: [`explain`], [`hint`] and [`grade`].
//!
//! Each of them first asks the fast engines whether the puzzle has one solution. The steps never look at it. A
//! **draft** has several: it has no grade, and is explained as far as logic goes.

mod auto_notes;
mod board;
mod changes;
mod clue_filter;
mod clues;
mod clusters;
mod combos;
mod conclusion;
mod conditions;
mod deduction;
mod effect;
mod explanation;
mod grading;
mod hints;
mod ladder;
mod mistakes;
mod narration;
mod notation;
mod path;
mod report;
mod scale;
mod screens;
mod sight;
mod sink;
mod solution;
mod state;
mod step;
mod sums;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod trial;
mod walkthrough;
mod ways;
mod wording;

pub use auto_notes::AutoNotes;
pub use combos::{Combos, CombosError, combos};
pub use deduction::LinkKind;
pub use explanation::{Explanation, explain};
pub use grading::{Grade, grade};
pub(crate) use grading::{estimate_up_to, grade_up_to};
pub use hints::{Hint, HintLevel, hint};
pub use mistakes::Mistake;
pub use report::{CellDigit, ExplanationReport, GradeReport, HintReport, MistakeReport, Reveal, StepReport};
pub use scale::Band;
pub(crate) use scale::{Rating, TOP_RATING};
pub use solution::LogicError;
pub use step::{Link, Step};
pub use technique::Technique;
pub use walkthrough::{AFTER_MISTAKES, Paragraph, Walkthrough};
pub(crate) use wording::{cage_name, list};
