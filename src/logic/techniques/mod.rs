//! A file for each technique. Each offers what it finds to [`Finds`](super::finds::Finds).

pub(super) mod combinations;
pub(super) mod last_cell;
pub(super) mod singles;
