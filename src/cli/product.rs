//! How commands whose results are puzzles write them.

use sumoku::Puzzle;

use super::draw::Drawing;
use super::flags::OutputFormat;
use super::input::Entry;
use super::output::Sheet;

/// Writes a puzzle made from `origin`, in a form that every command reads unless it is drawn.
///
/// In CSV it is the field `column`, beside `origin` and the other columns, which may be true only of that.
pub fn write(sheet: &mut Sheet, origin: &Entry, column: &str, product: &Puzzle) {
    match sheet.format() {
        OutputFormat::Grid => {
            sheet.heading(origin);
            sheet.draw(&Drawing::new(product));
        }
        OutputFormat::Line => sheet.line(sheet.puzzle_text(product)),
        OutputFormat::Json => sheet.line(sheet.puzzle_json(product)),
        OutputFormat::Csv => sheet.record(origin, "", &[(column, sheet.puzzle_text(product).into())]),
    }
}

/// How many puzzles to write.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number from 1")
}
