//! Tests of the techniques on positions that no public function can set up.

mod examples;
mod fast_paths;
mod soundness;
