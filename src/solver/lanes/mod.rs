//! What the two 9x9 engines share: searching one puzzle with a branch in each lane, on one thread or several.

mod frontier;
mod search;
mod team;
mod triads;

pub(super) use search::{Kernel, LaneSearch, Pause, Search, Sink, Split, Verdicts};
pub(super) use team::{SWEEPS_PER_TURN, Tally, Wanted, finish};
pub(super) use triads::matchable;
