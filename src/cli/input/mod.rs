//! Reading the puzzles that the arguments name.

mod classics;
mod entry;
mod fault;
mod item;
mod pipe;
mod puzzles;
mod source;
mod stream;

pub use self::classics::Classics;
pub use self::entry::{Entry, Place};
pub use self::fault::{BAD_RECORD, Cause, DamagedText, Fault};
pub use self::item::Framed;
pub use self::puzzles::Puzzles;
pub use self::source::is_pasted;
pub use self::stream::Stream;
