//! Draws the screens.

mod board;
mod menu;
mod notes;
mod panel;
mod plan;
mod play;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Widget};
use sumoku::Puzzle;

pub use self::plan::Window;
use super::app::{App, Scene};
use super::theme::{Role, Theme, Tint};
use crate::cli::style::printable;
use crate::render::kind_name;

const SMALLEST: Size = Size::new(52, 16);

pub fn draw(app: &mut App, frame: &mut Frame) {
    let (screen, theme) = (frame.area(), app.theme);
    let buffer = frame.buffer_mut();
    let base = theme.tint(Tint::None).patch(theme.style(Role::Text));
    buffer.set_style(screen, base);
    app.is_cramped = screen.width < SMALLEST.width || screen.height < SMALLEST.height;
    if app.is_cramped {
        let text =
            format!("The terminal is too small: it is {}, and the game needs {SMALLEST}. q quits.", screen.as_size());
        return Text::from(wrapped(&text, screen.width, Style::new())).render(screen, buffer);
    }
    match &mut app.scene {
        Scene::Menu(menu) => menu::draw(menu, screen, theme, buffer),
        Scene::Play(session) => play::draw(session, screen, theme, buffer),
    }
    if let Some(doing) = app.busy_with() {
        let text = format!("{doing}… Esc stops.");
        let area = centred(screen, text.len() as u16 + 4, 3);
        Clear.render(area, buffer);
        buffer.set_style(area, base.patch(theme.style(Role::Cursor)));
        Line::from(text).centered().render(centred(area, area.width, 1), buffer);
    }
}

/// A time as `4:05` or `1:04:05`.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

fn title(puzzle: &Puzzle) -> String {
    let kind = format!("{} {1}x{1}", kind_name(puzzle), puzzle.size());
    puzzle.label().map_or(kind.clone(), |label| format!("{kind}: {}", printable(label)))
}

fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width).max(1));
    lines.iter().map(|line| Line::styled(printable(line).into_owned(), style)).collect()
}

/// As many of these keys and their meanings as fit.
fn key_line(keys: &[(&'static str, &'static str)], width: u16, theme: Theme) -> Line<'static> {
    let mut line = Line::default();
    for &(key, meaning) in keys {
        if line.width() + key.chars().count() + 1 + meaning.len() <= usize::from(width) {
            line.push_span(Span::styled(key, theme.style(Role::Key)));
            line.push_span(Span::styled(format!(" {meaning}  "), theme.style(Role::Faint)));
        }
    }
    line
}
