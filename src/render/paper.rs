//! The choices of page layout.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// Pages are measured in points.
pub const POINTS_PER_MILLIMETRE: f32 = 72.0 / 25.4;
const POINTS_PER_INCH: f32 = 72.0;
/// The sides that paper may have, in millimetres.
const SIDES: RangeInclusive<f32> = 100.0..=1200.0;

/// A size of paper, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    /// From left to right.
    pub width: f32,
    /// From head to foot.
    pub height: f32,
}

impl FromStr for Paper {
    type Err = String;

    /// Reads a name, or a width and a height as `6x9`, `6x9in` or `148x210mm`.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let sides = match text.trim() {
            "a4" => "210x297mm",
            "a5" => "148x210mm",
            "letter" => "8.5x11",
            sides => sides,
        };
        let (sides, unit) = match sides.strip_suffix("mm") {
            Some(sides) => (sides, POINTS_PER_MILLIMETRE),
            None => (sides.strip_suffix("in").unwrap_or(sides), POINTS_PER_INCH),
        };
        let points = |side: &str| side.trim().parse().ok().map(|side: f32| side * unit);
        let (width, height) =
            (sides.split_once(['x', '×']).and_then(|(width, height)| points(width).zip(points(height))))
                .ok_or("write a4, a5 or letter, or a width and a height: 6x9 in inches, or 148x210mm")?;
        if ![width, height].iter().all(|side| SIDES.contains(&(side / POINTS_PER_MILLIMETRE).round())) {
            let (least, most) = SIDES.into_inner();
            return Err(format!("each side must be {least} to {most} mm; without `mm` the sides are in inches"));
        }
        Ok(Self { width, height })
    }
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PerPage {
    /// One puzzle.
    One,
    /// One above the other.
    Two,
    /// Two rows of two.
    Four,
    /// Three rows of two.
    Six,
}

impl PerPage {
    /// Every choice, from the fewest.
    pub const ALL: &[Self] = &[Self::One, Self::Two, Self::Four, Self::Six];

    /// The number, in figures.
    pub fn name(self) -> &'static str {
        match self {
            Self::One => "1",
            Self::Two => "2",
            Self::Four => "4",
            Self::Six => "6",
        }
    }

    /// The columns and rows on paper that is higher than wide.
    pub fn columns_and_rows(self) -> (usize, usize) {
        match self {
            Self::One => (1, 1),
            Self::Two => (1, 2),
            Self::Four => (2, 2),
            Self::Six => (2, 3),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paper_is_a_name_or_two_sides() {
        let points = |text: &str| text.parse().ok().map(|Paper { width, height }| (width.round(), height.round()));
        assert_eq!(["6x9", "6 × 9 in", "152.4X228.6mm"].map(points), [Some((432.0, 648.0)); 3]);
        assert_eq!(["A4", "letter"].map(points), [Some((595.0, 842.0)), Some((612.0, 792.0))]);
        assert_eq!(["b5", "148x210", "6x9mm", "nanxinf", "-6x9", ""].map(points), [None; 6]);
    }
}
