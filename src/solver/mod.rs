//! The [`Solver`] trait and the strategies that implement it.

mod auto;
mod backtrack;
mod dlx;
mod forward_check;
mod interface;
mod lanes;
mod limits;
mod outcome;
mod propagate;
mod sat;
mod strategy;
#[cfg(test)]
mod tests;

pub use interface::Solver;
pub use lanes::instruction_set;
pub use limits::{Limits, Watch};
pub use outcome::{Answer, Count, End, Goal, OnSolution, Outcome, Status};
pub use propagate::{Estimate, estimate};
pub use strategy::Strategy;
