//! The side panel: the hint, the selected cell and its cage, the total of the marked cages, and the rules.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use sumoku::game::{CageRemainder, Combination, Game, StagedHint};
use sumoku::render::Clues;
use sumoku::{Cell, DigitSet, symbol};

use super::notes::note_style;
use super::text::{clock, wrapped};
use crate::cli::draw::key::{self, KeyEntry};
use crate::cli::style::counted;
use crate::cli::tui::session::Session;
use crate::cli::tui::theme::{Role, Theme};

/// Draws the panel, and keeps its scrolling within its text.
pub fn draw(session: &mut Session, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let mut panel = Panel { game: &session.game, width: area.width, theme, lines: Vec::new() };
    if session.game.is_won() {
        panel.finish();
    } else {
        session.hint.iter().for_each(|hint| panel.hint(hint));
        panel.cell(session.cursor);
        panel.total();
        panel.clues_of(session.cursor, &session.clues);
        match session.game.puzzle().cage_of(session.cursor) {
            Some(cage) => panel.cage(cage, session.picked),
            None if session.clues.outline_of(session.cursor).is_none() => panel.digits_left(),
            None => {}
        }
        panel.rules(&session.clues);
    }
    let lines = panel.lines;
    let hidden = lines.len().saturating_sub(area.height.into());
    session.panel_scroll = session.panel_scroll.min(hidden);
    let mut shown = lines.into_iter().skip(session.panel_scroll).take(area.height.into()).collect_vec();
    if let Some(first) = shown.first_mut().filter(|_| session.panel_scroll > 0) {
        *first = Line::styled("▲ PgUp", theme.style(Role::Key));
    }
    if let Some(last) = shown.last_mut().filter(|_| session.panel_scroll < hidden) {
        *last = Line::styled("▼ PgDn for more", theme.style(Role::Key));
    }
    shown.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// Whether a panel of this size shows the whole hint at once, under its heading and above the line that offers more.
pub fn has_room_for(hint: &StagedHint, size: Size) -> bool {
    wrapped(hint.text(), size.width, Style::new()).len() + 2 <= usize::from(size.height)
}

struct Panel<'a> {
    game: &'a Game,
    width: u16,
    theme: Theme,
    lines: Vec<Line<'static>>,
}

impl Panel<'_> {
    fn show(&mut self, role: Role, text: &str) {
        self.lines.extend(wrapped(text, self.width, self.theme.style(role)));
    }

    fn heading(&mut self, text: &str) {
        if !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        self.show(Role::Heading, text);
    }

    fn hint(&mut self, hint: &StagedHint) {
        self.heading(&format!("Hint {} of {}", hint.level(), hint.levels()));
        self.show(Role::Text, hint.text());
    }

    fn cell(&mut self, cell: Cell) {
        let is_given = self.game.puzzle().givens().get(cell).is_some();
        self.heading(&match self.game.digits().get(cell) {
            Some(digit) if is_given => format!("{cell} is given as {}", symbol(digit)),
            Some(digit) => format!("{cell} is {}", symbol(digit)),
            None => cell.to_string(),
        });
        let note = |digit| Span::styled(symbol(digit).to_string(), note_style(self.game, cell, digit, self.theme));
        let notes = self.game.notes(cell).iter().map(note).collect_vec();
        let rows = notes.chunks(usize::from(self.width / 2).max(1));
        let rows = rows.map(|row| row.iter().flat_map(|note| [note.clone(), " ".into()]).collect());
        self.lines.extend(rows);
        if notes.is_empty() {
            // The cage below then keeps its place as the selection moves.
            self.lines.push(Line::default());
        }
    }

    /// What each constraint on the cell asks of it.
    fn clues_of(&mut self, cell: Cell, clues: &Clues) {
        for clue in clues.others.iter().filter(|clue| clue.cells.contains(&cell)) {
            self.show(Role::Sum, &clue.statement);
        }
    }

    fn rules(&mut self, clues: &Clues) {
        let entries = key::entries(clues);
        let notes = self.game.puzzle().notes();
        if !entries.is_empty() || notes.is_some() {
            self.heading("Rules");
        }
        if let Some(notes) = notes {
            self.show(Role::Text, notes);
        }
        for KeyEntry { tag, text, .. } in entries {
            self.show(Role::Text, &tag.map_or(text.clone(), |tag| format!("{} {text}", tag.character)));
        }
    }

    fn cage(&mut self, number: usize, picked: Option<DigitSet>) {
        let cage = &self.game.puzzle().cages()[number];
        let Some((sum, rest)) = cage.sum().zip(CageRemainder::of(cage, self.game.digits())) else {
            self.heading(&format!("Cage of {}", cells(cage.cells().len())));
            return self.show(Role::Text, "It has no sum. Its digits differ.");
        };
        self.heading(&format!("Cage {sum} in {}", cells(cage.cells().len())));
        if rest.blanks.is_empty() {
            let total: u32 = cage.cells().iter().filter_map(|&cell| self.game.digits().get(cell)).map(u32::from).sum();
            return self.show(if total == sum { Role::Text } else { Role::Fault }, &format!("Full, with {total}"));
        }
        if rest.blanks.len() < cage.cells().len() {
            self.show(Role::Text, &format!("{} left in {}", rest.sum, cells(rest.blanks.len())));
        }
        match &self.game.combinations(number)[..] {
            [] => self.show(Role::Fault, "No combination fits the digits placed."),
            combinations => self.combinations(combinations, picked),
        }
        if self.game.marked_cages().is_empty() {
            self.lines.push(Line::default());
            self.show(Role::Faint, "s adds up cages");
            self.show(Role::Faint, "Tab and - cross out");
        }
    }

    /// Not every terminal strikes text through, so what is crossed out also has a cross.
    fn combinations(&mut self, combinations: &[Combination], picked: Option<DigitSet>) {
        let theme = self.theme;
        let spans = |combination: &Combination| {
            let (open, close) = match (Some(combination.digits) == picked, combination.is_crossed_out) {
                (true, true) => ("[", "×]"),
                (true, false) => ("[", "] "),
                (false, true) => (" ", "× "),
                (false, false) => (" ", "  "),
            };
            let style = if combination.is_crossed_out {
                theme.style(Role::Faint).crossed_out()
            } else {
                theme.style(Role::Sum)
            };
            let digits = Span::styled(spelled(combination.digits), style);
            [Span::styled(open, theme.style(Role::Key)), digits, Span::styled(close, theme.style(Role::Key))]
        };
        let in_a_row = usize::from(self.width) / (combinations[0].digits.len() + 3);
        for row in combinations.chunks(in_a_row.max(1)) {
            self.lines.push(row.iter().flat_map(spans).collect());
        }
    }

    /// How often each digit is still to be placed.
    fn digits_left(&mut self) {
        let size = self.game.puzzle().size();
        let placed = |digit| self.game.digits().digits().iter().filter(|&&other| other == digit).count();
        let left = DigitSet::all(size).iter().map(|digit| (digit, size.saturating_sub(placed(digit))));
        self.heading("Still to place");
        let mut left = left.filter(|&(_, count)| count > 0).map(|(digit, count)| format!("{}×{count}", symbol(digit)));
        self.show(Role::Text, &left.join("  "));
    }

    fn total(&mut self) {
        let cages = self.game.marked_cages().iter().map(|&cage| &self.game.puzzle().cages()[cage]).collect_vec();
        if cages.is_empty() {
            return;
        }
        let total: u64 = cages.iter().filter_map(|cage| cage.sum()).map(u64::from).sum();
        let covered: usize = cages.iter().map(|cage| cage.cells().len()).sum();
        self.heading(&format!("Total {total} in {}", cells(covered)));
        // The rule of 45 compares the total with that of the nearest number of whole houses.
        let size = self.game.puzzle().size();
        let houses = ((covered + size / 2) / size).max(1);
        let whole = (houses * size * (size + 1) / 2) as u64;
        let sign = if total < whole { '-' } else { '+' };
        self.show(Role::Text, &format!("{total} = {whole} {sign} {}", total.abs_diff(whole)));
    }

    fn finish(&mut self) {
        let stats = self.game.stats;
        self.show(Role::Good, "Solved!");
        self.heading(&format!("Time    {}", clock(stats.time)));
        self.show(Role::Heading, &format!("Hints   {}", stats.hints));
        self.show(Role::Heading, &format!("Checks  {}", stats.checks));
    }
}

fn cells(count: usize) -> String {
    counted(count as u64, "cell", "cells")
}

fn spelled(digits: DigitSet) -> String {
    digits.iter().map(symbol).collect()
}
