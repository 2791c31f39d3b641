//! Puzzles drawn for print.
