//! Makes users' text safe to draw, and fits it into the room that there is.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::shapes::{Lettering, Point, SMALLEST_TYPE, Shape, Weight};

/// More characters than two lines of any page can show.
const LONGEST: usize = 400;
/// How far text may shrink before it is broken or cut.
const SMALLEST_SHARE: f32 = 0.66;

/// Knows how wide text is in the font that will draw it.
pub trait Measure {
    /// The width at a font size of 1.
    fn width(&self, text: &str, weight: Weight) -> f32;
}

/// How large everything is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Print {
    /// As in a newspaper.
    #[default]
    Usual,
    /// For readers with low vision.
    Large,
    /// For play on a phone, where the sums take what room they can and a player's digits are blue.
    Screen,
}

impl Print {
    /// The size of type that takes the place of a usual size. Large print is never below 16 points.
    pub fn type_size(self, usual: f32) -> f32 {
        match self {
            Self::Usual => usual,
            Self::Screen => 1.15 * usual,
            Self::Large => (1.3 * usual).max(16.0),
        }
    }
}

/// A title or a name, as [`tidy_prose`] makes it and no longer than any page can show.
pub fn tidy(text: &str) -> String {
    tidy_prose(text).chars().take(LONGEST).collect()
}

/// One line with accents composed, single spaces, and nothing that XML forbids.
pub fn tidy_prose(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.split(is_gap).filter(|word| !word.is_empty()).join(" ").nfc().collect()
}

/// Sets text no wider than `room`. It shrinks, then breaks into two lines that end on `at`, and is at last cut short.
pub fn fit(text: &str, at: Point, room: f32, lettering: Lettering, measure: &dyn Measure) -> Vec<Shape> {
    let width = |text: &str| measure.width(text, lettering.weight);
    let smallest = (lettering.size * SMALLEST_SHARE).max(SMALLEST_TYPE).min(lettering.size);
    let size = (room / width(text)).clamp(smallest, lettering.size);
    let line = |at, text: &str| Lettering { size, ..lettering }.set(text, at);
    let fits = |text: &str| width(text) * smallest <= room;
    if fits(text) {
        return vec![line(at, text)];
    }
    let head = longest_prefix(text, fits);
    let head =
        head.rsplit_once(' ').map(|(words, _)| words).filter(|words| words.len() > head.len() / 2).unwrap_or(head);
    let mut tail = text[head.len()..].trim_start().to_owned();
    if !fits(&tail) {
        tail = format!("{}…", longest_prefix(&tail, |prefix| fits(&format!("{prefix}…"))).trim_end());
    }
    vec![line(at.moved(0.0, -1.15 * size), head), line(at, &tail)]
}

/// Breaks paragraphs between words into lines no wider than `room`. A word that is wider has a line to itself.
pub fn wrap(text: &str, room: f32, lettering: Lettering, measure: &dyn Measure) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (index, word) in text.lines().flat_map(|paragraph| paragraph.split_whitespace().enumerate()) {
        let fits = |line: &str| measure.width(&format!("{line} {word}"), lettering.weight) * lettering.size <= room;
        match lines.last_mut() {
            Some(line) if index > 0 && fits(line) => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn longest_prefix(text: &str, fits: impl Fn(&str) -> bool) -> &str {
    text.char_indices().map(|(end, _)| &text[..end]).take_while(|prefix| fits(prefix)).last().unwrap_or_default()
}

/// Every character is as wide as the font is large.
#[cfg(test)]
pub struct Monospace;

#[cfg(test)]
impl Measure for Monospace {
    fn width(&self, text: &str, _: Weight) -> f32 {
        text.chars().count() as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<(String, f32)> {
        let shapes = fit(text, Point::new(0.0, 0.0), 100.0, Lettering::plain(10.0), &Monospace);
        let line = |shape| match shape {
            Shape::Text { text, lettering, .. } => (text, lettering.size.round()),
            other => panic!("{other:?} is not text"),
        };
        shapes.into_iter().map(line).collect()
    }

    #[test]
    fn text_shrinks_then_breaks_then_is_cut() {
        assert_eq!(lines("short"), [("short".into(), 10.0)]);
        assert_eq!(lines("a bit longer"), [("a bit longer".into(), 8.0)]);
        assert_eq!(lines("far too long for a line"), [("far too long".into(), 7.0), ("for a line".into(), 7.0)]);
        assert_eq!(lines(&"é".repeat(99)), [("é".repeat(14), 7.0), ("é".repeat(13) + "…", 7.0)]);
    }

    #[test]
    fn text_wraps_between_words() {
        let lines = wrap("a bc def unbreakable g", 50.0, Lettering::plain(10.0), &Monospace);
        assert_eq!(lines, ["a bc", "def", "unbreakable", "g"]);
    }

    #[test]
    fn tidy_text_is_one_composed_line() {
        assert_eq!(tidy(" E\u{301}te\u{301}\n\u{1b}\u{ffff} 2 "), "Été 2");
    }
}
