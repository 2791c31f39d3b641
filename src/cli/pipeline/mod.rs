//! Runs a command over its input, on several threads, in order and in bounded memory.
//!
//! The `feeds` cut the input into batches. The workers of the `pool` answer each with a [`Task`] and render its reports
//! into `results`, which `ordered` hands to the `sink` in the order of the input. Unreadable records, unstated rules,
//! the output file, progress and the exit status are all seen to on the way.

mod feeds;
mod ordered;
mod output;
mod pool;
mod results;
mod run;
mod sink;
mod task;
#[cfg(test)]
mod tests;

pub use self::ordered::Chunk;
pub use self::output::{BatchOutput, Job};
pub use self::pool::{Load, Source, Worker, map};
pub use self::run::{Totals, run, run_numbers};
pub use self::sink::TableOutput;
pub use self::task::Task;
