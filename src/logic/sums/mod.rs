//! Blank cells with a known total: what is left of a cage, or what the totals of whole houses imply.

mod blank_counts;
mod derivation;
mod derive;
pub mod extremes;
mod fillings;
mod floors;
mod house_group;
mod slack;
mod sum;
mod tally;
mod wording;

pub use derive::DerivedSums;
pub use fillings::between;
pub use floors::Floors;
pub use house_group::HouseGroups;
pub use slack::{Part, PartCosts, Slack};
pub use sum::KnownSum;
pub use tally::{Addend, Origin, Tally};
pub use wording::listing;
