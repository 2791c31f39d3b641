//! What solving and counting found, as records in the reader's alphabet.
//!
//! Every command's result is such a report, and its JSON output is the report's `Serialize`. The others are beside the
//! work that they tell of: in [`logic`](crate::logic), [`diagnose`](crate::diagnose) and [`generate`](crate::generate).
//!
//! ```
//! use sumoku::format::Symbols;
//! use sumoku::report::SolveReport;
//! use sumoku::{Goal, Limits, Puzzle, Strategy};
//!
//! let puzzle: Puzzle = ".234341221434321".parse()?;
//! let answer = Strategy::Auto.solver().solve(&puzzle, Goal::Uniqueness, &Limits::default());
//! let json = serde_json::to_string(&SolveReport::new(&answer, &Symbols::default()))?;
//! assert!(json.starts_with(r#"{"status":"unique","solution":"1234341221434321""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod solve;

pub use count::{CountReport, CountStatus, EstimateReport, Figure, count_or_estimate};
pub use solve::{Effort, EffortReport, ListedSolution, SolveReport};
