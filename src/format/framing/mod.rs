//! Framing: cutting a stream into records, so that the bytes alone decide them, however they are cut into reads.
//!
//! A format finds the end of its record with a [`Cursor`](super::text::Cursor), as if the whole input were in memory.
//! All that it says about delivery is a [`Wait`](super::text::Wait): whether its record could be whole by now. The
//! rest happens here, one step at a time:
//!
//! 1. `scan` recognises the next piece of the input, and changes nothing.
//! 2. If it looked past the buffered text, `framer` drops the piece, `buffer` reads more, and the step starts again.
//! 3. Otherwise `framer` applies the piece to the `context`, and gives the record if it is one.
//!
//! A record that could go on is also given when the input is idle. `answered` then watches for text that continues it.

mod answered;
mod buffer;
mod context;
mod framer;
mod scan;
mod title;

pub use buffer::Silence;
pub(super) use buffer::{Buffer, NeedMoreInput};
pub(super) use framer::Framer;
