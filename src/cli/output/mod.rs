//! Writing results: a command fills a [`Sheet`], the [`Outlet`] puts the sheets in order, and a [`Destination`] takes
//! the bytes.

mod csv;
mod destination;
mod field;
mod json;
mod outlet;
mod records;
mod seen;
mod sheet;

pub use self::csv::Table;
pub use self::destination::{Destination, is_closed_pipe};
pub use self::field::{Field, Fields};
pub use self::outlet::Outlet;
pub use self::records::Records;
pub use self::sheet::{Layout, Sheet};
