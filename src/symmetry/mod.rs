//! Equivalent puzzles: shuffles and the normal form.
