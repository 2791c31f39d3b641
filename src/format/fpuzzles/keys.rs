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
    /// Objects with `cells` and `cloneCells`.
    Clone,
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
    ("regionsumline", Rule::REGION_SUM, Payload::Lines),
    ("difference", Rule::DIFFERENCE, Payload::Cells),
    ("ratio", Rule::RATIO, Payload::Cells),
    ("xv", Rule::XV, Payload::Cells),
    ("antiknight", Rule::ANTI_KNIGHT, Payload::Switch),
    ("antiking", Rule::ANTI_KING, Payload::Switch),
    ("thermometer", Rule::THERMO, Payload::Lines),
    ("whispers", Rule::WHISPER, Payload::Lines),
    ("renban", Rule::RENBAN, Payload::Lines),
    ("palindrome", Rule::PALINDROME, Payload::Lines),
    ("betweenline", Rule::BETWEEN, Payload::Lines),
    ("quadruple", Rule::QUAD, Payload::Cells),
    ("nabner", Rule::NABNER, Payload::Lines),
    ("entropicline", Rule::ENTROPIC, Payload::Lines),
    ("modularline", Rule::MODULAR, Payload::Lines),
    ("zipperline", Rule::ZIPPER, Payload::Lines),
    ("lockout", Rule::LOCKOUT, Payload::Lines),
    ("doublearrow", Rule::DOUBLE_ARROW, Payload::Lines),
    ("skyscraper", Rule::SKYSCRAPER, Payload::Margin),
    ("xsum", Rule::X_SUM, Payload::Margin),
    ("columnindexer", Rule::COLUMN_INDEX, Payload::Cells),
    ("rowindexer", Rule::ROW_INDEX, Payload::Cells),
    ("boxindexer", Rule::BOX_INDEX, Payload::Cells),
    ("clone", Rule::CLONE, Payload::Clone),
    ("minimum", Rule::MINIMUM, Payload::Cell),
    ("maximum", Rule::MAXIMUM, Payload::Cell),
];

/// The rules whose keys only user scripts know, so that a drawing must repeat them. A script removes the drawings that
/// have its name for the rule as their `fromConstraint`.
pub(super) const REDRAWN: &[(Rule, &str)] = &[
    (Rule::REGION_SUM, "Region Sum Line"),
    (Rule::WHISPER, "German Whispers"),
    (Rule::RENBAN, "Renban"),
    (Rule::NABNER, "Nabner"),
    (Rule::ENTROPIC, "Entropic Line"),
    (Rule::MODULAR, "Modular Line"),
    (Rule::ZIPPER, "Zipper Line"),
    (Rule::LOCKOUT, "Lockout"),
    (Rule::DOUBLE_ARROW, "Double Arrow"),
    (Rule::SKYSCRAPER, "Skyscraper"),
    (Rule::X_SUM, "X Sum"),
    // SudokuPad tints a `cage` that has one of these three names.
    (Rule::COLUMN_INDEX, "Column Indexer"),
    (Rule::ROW_INDEX, "Row Indexer"),
    (Rule::BOX_INDEX, "Box Indexer"),
    // The editor has this key, but draws every clone in the grey of an extra region.
    (Rule::CLONE, "Clone"),
];

/// The keys by which a drawing says that it only shows a rule that has its own key.
pub(super) const DRAWING_MARKS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];

/// The key under which a SudokuPad link lists, as in a typed file, the constraints that have no key. SudokuPad passes
/// over it, and shows their drawings.
pub(super) const TYPED_RULES: &str = "sumokuRules";

/// The ways in which a little killer may point, as steps of rows and columns.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
