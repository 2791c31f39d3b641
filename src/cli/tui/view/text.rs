//! The pieces of text that the screens share.

use std::time::Duration;

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use sumoku::Puzzle;
use sumoku::render::kind_name;

use crate::cli::style::printable;
use crate::cli::tui::theme::{Role, Theme};

/// A time as `4:05` or `1:04:05`.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

pub fn title(puzzle: &Puzzle) -> String {
    let kind = format!("{} {1}x{1}", kind_name(puzzle), puzzle.size());
    puzzle.label().map_or(kind.clone(), |label| format!("{kind}: {}", printable(label)))
}

pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width).max(1));
    lines.iter().map(|line| Line::styled(printable(line).into_owned(), style)).collect()
}

/// As many of these keys and their meanings as fit.
pub fn key_line(keys: &[(&'static str, &'static str)], width: u16, theme: Theme) -> Line<'static> {
    let mut line = Line::default();
    for &(key, meaning) in keys {
        if line.width() + key.chars().count() + 1 + meaning.len() <= usize::from(width) {
            line.push_span(Span::styled(key, theme.style(Role::Key)));
            line.push_span(Span::styled(format!(" {meaning}  "), theme.style(Role::Faint)));
        }
    }
    line
}
