//! Making proper puzzles.
