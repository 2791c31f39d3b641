//! Filters take the candidates of some cells and remove those that a constraint cannot use.
//!
//! They know nothing of grids or puzzles, so the solvers and the logic share them.

pub(crate) mod cage;
pub(crate) mod linear;
pub(crate) mod matching;
pub(crate) mod primitive;
pub(crate) mod short_sum;
pub(crate) mod table;
