//! The keys that are each one rule.

use crate::Rule;

/// What a key holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// `true`.
    Switch,
    /// Objects with a `cell`.
    Cell,
    /// Objects with `cells`.
    Cells,
    /// Objects with `lines`.
    Lines,
    /// Likewise, but only a `line` that repeats them is drawn.
    UndrawnLines,
    /// Objects with the bulb's `cells`, and `lines` that each start in the bulb.
    Arrow,
    /// Objects with the `cell` outside the grid in which a clue on a row or column stands.
    Margin,
    /// Objects with such a `cell`, a `direction` and perhaps the diagonal's `cells`.
    Diagonal,
}

pub(super) const RULES: &[(&str, Rule, Shape)] = &[
    ("extraregion", Rule::DISTINCT, Shape::Cells),
    ("odd", Rule::ODD, Shape::Cell),
    ("even", Rule::EVEN, Shape::Cell),
    ("littlekillersum", Rule::LITTLE_KILLER, Shape::Diagonal),
    ("arrow", Rule::ARROW, Shape::Arrow),
    ("sandwichsum", Rule::SANDWICH, Shape::Margin),
    ("regionsumline", Rule::REGION_SUM, Shape::UndrawnLines),
    ("difference", Rule::DIFFERENCE, Shape::Cells),
    ("ratio", Rule::RATIO, Shape::Cells),
    ("xv", Rule::XV, Shape::Cells),
    ("antiknight", Rule::ANTI_KNIGHT, Shape::Switch),
    ("antiking", Rule::ANTI_KING, Shape::Switch),
    ("thermometer", Rule::THERMO, Shape::Lines),
    ("whispers", Rule::WHISPER, Shape::UndrawnLines),
    ("renban", Rule::RENBAN, Shape::UndrawnLines),
    ("palindrome", Rule::PALINDROME, Shape::Lines),
    ("betweenline", Rule::BETWEEN, Shape::Lines),
    ("quadruple", Rule::QUAD, Shape::Cells),
];

/// The ways in which a little killer may point, as steps of rows and columns.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
