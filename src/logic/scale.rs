//! Ratings, and the bands that they fall into.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

/// A difficulty in tenths, on the scale of Sukaku Explainer.
pub(crate) type Rating = u8;

/// The rating of a puzzle whose case analyses are too large to be worth measuring.
pub(crate) const TOP_RATING: Rating = 120;

/// A range of ratings. Bands compare from easy to extreme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Band {
    /// Up to 2.5: singles, and a cage's combinations.
    Easy,
    /// 2.6 to 3.9: locked candidates, subsets, small fish, and innies and outies of a few cells.
    Medium,
    /// 4.0 to 6.4: wings, uniqueness, and cages played off against each other.
    Hard,
    /// 6.5 to 8.4: chains, and long sums.
    Expert,
    /// From 8.5: refuted assumptions.
    Extreme,
}

impl Band {
    /// Every band, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The name used in output and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The band of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|band| band.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn of(rating: Rating) -> Self {
        Self::ALL.iter().copied().find(|band| rating <= *band.ratings().end()).unwrap_or(Self::Extreme)
    }

    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => 0..=25,
            Self::Medium => 26..=39,
            Self::Hard => 40..=64,
            Self::Expert => 65..=84,
            Self::Extreme => 85..=TOP_RATING,
        }
    }
}

impl Serialize for Band {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a proof of so many cases adds to its technique's rating: three tenths for each doubling, up to 256 cases.
pub(super) fn cases_surcharge(cases: usize) -> Rating {
    cases.min(256).pow(3).ilog2() as Rating
}

pub(super) const LENGTH_BOUNDS: [usize; 9] = [6, 8, 10, 14, 18, 26, 34, 50, 66];

/// What a chain of so many statements adds to its technique's rating: a tenth for each bound that it passes.
pub(super) fn length_surcharge(statements: usize) -> Rating {
    LENGTH_BOUNDS.partition_point(|&bound| bound < statements) as Rating
}
