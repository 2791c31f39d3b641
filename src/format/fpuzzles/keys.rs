//! The keys that are each one rule.

use crate::Rule;

/// What a key holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Payload {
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

pub(super) const RULES: &[(&str, Rule, Payload)] = &[
    ("extraregion", Rule::DISTINCT, Payload::Cells),
    ("odd", Rule::ODD, Payload::Cell),
    ("even", Rule::EVEN, Payload::Cell),
    ("littlekillersum", Rule::LITTLE_KILLER, Payload::Diagonal),
    ("arrow", Rule::ARROW, Payload::Arrow),
    ("sandwichsum", Rule::SANDWICH, Payload::Margin),
    ("regionsumline", Rule::REGION_SUM, Payload::UndrawnLines),
    ("difference", Rule::DIFFERENCE, Payload::Cells),
    ("ratio", Rule::RATIO, Payload::Cells),
    ("xv", Rule::XV, Payload::Cells),
    ("antiknight", Rule::ANTI_KNIGHT, Payload::Switch),
    ("antiking", Rule::ANTI_KING, Payload::Switch),
    ("thermometer", Rule::THERMO, Payload::Lines),
    ("whispers", Rule::WHISPER, Payload::UndrawnLines),
    ("renban", Rule::RENBAN, Payload::UndrawnLines),
    ("palindrome", Rule::PALINDROME, Payload::Lines),
    ("betweenline", Rule::BETWEEN, Payload::Lines),
    ("quadruple", Rule::QUAD, Payload::Cells),
];

/// The ways in which a little killer may point, as steps of rows and columns.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
