//! Draws puzzles as apps and newspapers do, and spoils the pictures as cameras do.
//!
//! The tests read these pictures back, and the recognisers are trained on them.

pub mod camera;
pub mod canvas;
pub mod hand;
pub mod sheet;
pub mod style;
pub mod typeface;
pub mod writing;
