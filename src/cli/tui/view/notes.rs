//! How a cell's notes are written in the room that there is.

use std::iter;

use itertools::Itertools;
use ratatui::layout::{Position, Size};
use ratatui::style::Style;
use sumoku::game::Game;
use sumoku::render::keypad;
use sumoku::{Cell, Digit, DigitSet, symbol};

use crate::cli::tui::theme::{Role, Theme};

/// One character of a cell's notes.
pub struct NoteGlyph {
    /// From the cell's top left.
    pub place: Position,
    pub character: char,
    /// The note whose style it takes.
    pub digit: Digit,
}

/// Each note has its own place where the cell has room for all; otherwise they are listed.
pub fn arrange(notes: DigitSet, size: usize, cell: Size, theme: Theme) -> Vec<NoteGlyph> {
    // Without colour, only a small figure keeps a lone note from passing for a digit.
    let figure = if notes.len() == 1 && (theme == Theme::Plain || cell.height < 3) { small_symbol } else { symbol };
    let (width, height) = (usize::from(cell.width), usize::from(cell.height));
    let glyph = |(x, y): (usize, usize), (digit, character)| NoteGlyph {
        place: Position::new(x as u16, y as u16),
        character,
        digit,
    };
    let across = size.div_ceil(height).max(keypad(size).0);
    if height > 1 && across <= width {
        let pitch = if 2 * across < width { 2 } else { 1 };
        let indent = (width - (across - 1) * pitch - 1) / 2;
        let place = |index: usize| (indent + index % across * pitch, index / across);
        return notes.iter().map(|digit| glyph(place(usize::from(digit) - 1), (digit, figure(digit)))).collect();
    }
    let list = listed(notes, size, width * height, figure);
    let indent = width.saturating_sub(list.len()) / 2;
    list.into_iter().enumerate().map(|(index, entry)| glyph((indent + index % width, index / width), entry)).collect()
}

/// At most `room` characters: `12458`, `1-69`, or `≠369` for all but these. Five hold any notes of a 9x9.
/// Only where none of these fits is the list cut short with `…`.
fn listed(notes: DigitSet, size: usize, room: usize, figure: fn(Digit) -> char) -> Vec<(Digit, char)> {
    let digits = notes.iter().collect_vec();
    let written = |&digit: &Digit| (digit, figure(digit));
    let shortened = |run: &[Digit]| match run {
        [first, second, _, .., last] => vec![written(first), (*second, '-'), written(last)],
        _ => run.iter().map(written).collect(),
    };
    if digits.len() <= room {
        return digits.iter().map(written).collect();
    }
    let runs = digits.chunk_by(|low, high| low + 1 == *high).flat_map(shortened).collect_vec();
    let lacking = iter::once('≠').chain((DigitSet::all(size) - notes).iter().map(symbol));
    let all_but = lacking.map(|character| (digits[0], character)).collect_vec();
    let cut = || digits[..room - 1].iter().map(written).chain([(digits[room - 1], '…')]).collect();
    [runs, all_but].into_iter().find(|list| list.len() <= room).unwrap_or_else(cut)
}

/// The player's notes stand out from auto-notes, and are crossed out while a digit on the board rules them out.
pub fn note_style(game: &Game, cell: Cell, digit: Digit, theme: Theme) -> Style {
    match (game.own_notes(cell).contains(digit), !game.analysis().auto_notes.unseen(cell).contains(digit)) {
        (true, true) => theme.style(Role::Faint).crossed_out(),
        (true, false) => theme.style(Role::OwnNote),
        (false, _) => theme.style(Role::Faint),
    }
}

fn small_symbol(digit: Digit) -> char {
    "₁₂₃₄₅₆₇₈₉".chars().nth(usize::from(digit) - 1).unwrap_or(symbol(digit).to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_notes_of_a_9x9_can_be_told_from_five_characters() {
        let text = |digits: Vec<Digit>| {
            let glyphs = arrange(digits.into_iter().collect(), 9, Size::new(5, 1), Theme::Plain);
            glyphs.iter().map(|glyph| glyph.character).collect::<String>()
        };
        let texts = (1..=9).powerset().skip(1).map(text).collect_vec();
        assert!(texts.iter().all_unique() && texts.iter().all(|text| text.chars().count() <= 5 && !text.contains('…')));
    }
}
