//! Follows an assumption on a copy of the candidates, and explains the conflict that it meets.

mod links;
mod proof;
mod propagate;
mod quick;
mod refute;
mod wording;

pub use proof::{Ending, Proof};
pub use propagate::{Cause, Conflict, Event, Scope, Trial};
pub use refute::refute_each;
