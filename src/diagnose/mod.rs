//! Whether a puzzle is right and, if it is not, where to look.
//!
//! ```
//! use sumoku::diagnose::{DiagnoseOptions, diagnose_with};
//! use sumoku::{Limits, Puzzle, Status, Strategy};
//!
//! let puzzle: Puzzle = ".2.4.4.221434321".parse()?;
//! let diagnosis = diagnose_with(&puzzle, DiagnoseOptions::default(), &mut *Strategy::Auto.solver(), &Limits::default());
//! assert_eq!(diagnosis.status(), Status::Multiple);
//! assert_eq!(diagnosis.open_cells().len(), 4);
//! assert_eq!(diagnosis.suggested_givens().len(), 1);
//! println!("{diagnosis}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ambiguity;
mod candidates;
mod conflict;
mod contradiction;
mod diagnosis;
mod houses;
mod names;
mod pairs;
mod pointers;
mod probe;
mod redundancy;
mod repair;
mod report;
mod splits;
mod wording;

pub use candidates::CandidateCount;
pub use conflict::Clue;
pub use contradiction::{Contradiction, contradictions};
pub use diagnosis::{DiagnoseOptions, Diagnosis, diagnose_with};
pub(crate) use diagnosis::{Mending, mending};
pub use pointers::Pointers;
pub use repair::{Change, Repair};
pub use report::{
    ChangeReport, CheckReport, ClueReport, OpenCell, RepairReport, SetterReport, StatedSolution, VerdictReport,
};
pub use splits::Split;
