//! The board: the colours of its walls, and the digits, notes and highlights in its cells.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use sumoku::game::Game;
use sumoku::{Cell, Digit, DigitSet, symbol};

use super::notes::{self, NoteGlyph};
use crate::cli::draw::key::{self, KeyEntry};
use crate::cli::draw::layout::Spot;
use crate::cli::draw::lines;
use crate::cli::draw::painter::{self, Part, Sheet};
use crate::cli::draw::walls::{Wall, Walls};
use crate::cli::tui::layout::BoardLayout;
use crate::cli::tui::session::Session;
use crate::cli::tui::theme::{Role, Theme, Tint};

/// The whole board, in a buffer of its own.
pub fn paint(session: &Session, layout: &BoardLayout, theme: Theme) -> Buffer {
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, layout.size())));
    buffer.set_style(buffer.area, theme.style(Role::Text));
    let (puzzle, entries) = (session.game.puzzle(), &key::entries(&session.clues));
    let tints = puzzle.geometry().cells().map(|cell| tint(session, entries, cell)).collect();
    let walls = &Walls::new(puzzle, &session.clues, layout.is_ruled);
    let mut board = Board { session, game: &session.game, layout, entries, tints, theme, buffer };
    painter::paint(&mut board, &layout.grid, walls, &session.clues);
    board.buffer
}

fn tint(session: &Session, entries: &[KeyEntry], cell: Cell) -> Tint {
    let Session { game, clues, cursor, .. } = session;
    let (puzzle, cage) = (game.puzzle(), clues.outline_of(cell));
    let listed = || entries.iter().filter(|entry| entry.clue.is_listed() && entry.clue.cells.contains(&cell));
    if game.is_won() {
        Tint::None
    } else if session.hint.as_ref().is_some_and(|hint| hint.cells().contains(&cell)) {
        Tint::Hint
    } else if cage.is_some_and(|cage| game.marked_cages().contains(&cage)) {
        Tint::Marked
    } else if (cage.is_some() && cage == clues.outline_of(*cursor))
        || listed().any(|entry| entry.tag.is_some() && entry.clue.cells.contains(cursor))
    {
        Tint::Cage
    } else if listed().any(|entry| entry.tag.is_some() && !lines::is_traced(entry.clue)) {
        Tint::Listed
    } else if puzzle.houses_of(cell).any(|house| puzzle.houses_of(*cursor).any(|other| other == house)) {
        Tint::Peer
    } else {
        Tint::None
    }
}

struct Board<'a> {
    session: &'a Session,
    game: &'a Game,
    layout: &'a BoardLayout,
    entries: &'a [KeyEntry<'a>],
    /// For each cell in reading order.
    tints: Vec<Tint>,
    theme: Theme,
    buffer: Buffer,
}

impl Board<'_> {
    fn tint(&self, cell: Cell) -> Tint {
        let geometry = self.game.puzzle().geometry();
        if geometry.contains(cell) { self.tints[cell.row * geometry.size() + cell.column] } else { Tint::None }
    }

    /// The notes that show in a cell: the player's, or else those that the puzzle gives.
    fn notes(&self, cell: Cell) -> Vec<NoteGlyph> {
        let notes = match self.game.notes(cell) {
            DigitSet::EMPTY if self.game.digits().get(cell).is_none() => self.session.clues.candidates(cell),
            notes => notes,
        };
        notes::arrange(notes, self.game.puzzle().size(), self.layout.cell, self.theme)
    }

    /// Whether the notes of two cells side by side come so close that they might be read as one list.
    fn notes_meet(&self, left: Cell, right: Cell) -> bool {
        let (end, start) = (
            self.notes(left).iter().map(|glyph| glyph.place.x).max(),
            self.notes(right).iter().map(|glyph| glyph.place.x).min(),
        );
        end.zip(start).is_some_and(|(end, start)| end + 1 == self.layout.cell.width || start == 0)
    }

    fn fill(&mut self, area: Rect, character: char, style: Style) {
        for position in area.positions() {
            self.buffer[position].set_char(character).set_style(style);
        }
    }

    fn set(&mut self, x: u16, y: u16, character: char, style: Style) {
        self.fill(Rect::new(x, y, 1, 1), character, style);
    }

    /// A wall takes the weakest tint of the cells that it touches, so that a tinted area has no seams.
    fn wall_style(&self, wall: Wall, touching: &[Cell]) -> Style {
        let role = match wall {
            Wall::Heavy | Wall::Dotted => Role::BlockWall,
            Wall::Light if !self.session.clues.outlines.is_empty() => Role::CageWall,
            _ => Role::Faint,
        };
        let tint = touching.iter().map(|&cell| self.tint(cell)).min().unwrap_or(Tint::None);
        self.theme.tint(tint).patch(self.theme.style(role))
    }

    fn is_cage_wrong(&self, cell: Cell) -> bool {
        let cage = self.session.clues.outline_of(cell);
        self.game.analysis().collisions().iter().any(|collision| collision.cage == cage)
    }

    fn cell(&mut self, cell: Cell) {
        let inside = self.layout.inside(cell);
        let centre = Position::new(inside.x + inside.width / 2, inside.y + (inside.height - 1) / 2);
        let (tint, faint) = (self.tint(cell), self.theme.style(Role::Faint));
        let is_selected = cell == self.session.cursor && !self.game.is_won();
        self.fill(inside, ' ', self.theme.tint(tint));
        let glyphs = self.notes(cell);
        // Signs go at both ends of the cell, unless notes need them. Those for a house would only crowd the notes.
        let has_free_ends = glyphs.iter().all(|glyph| (1..inside.width - 1).contains(&glyph.place.x));
        let ends = [inside.x, inside.right() - 1];
        if let Some(sign) =
            self.theme.sign(tint).filter(|_| has_free_ends && !is_selected && (tint > Tint::Peer || glyphs.is_empty()))
        {
            ends.into_iter().for_each(|x| self.set(x, centre.y, sign, Style::new()));
        }
        for (x, tag) in
            ends.into_iter().zip(key::tags(self.game.puzzle(), self.entries, cell)).filter(|_| has_free_ends)
        {
            let style = tag.colour.map_or(self.theme.style(Role::BlockWall), |colour| self.theme.line(colour));
            self.set(x, inside.y, tag.character, style);
        }
        match self.game.digits().get(cell) {
            Some(digit) => self.digit(cell, digit, centre),
            None if glyphs.is_empty() => self.set(centre.x, centre.y, '·', faint),
            None => {}
        }
        for glyph in glyphs {
            let style = notes::note_style(self.game, cell, glyph.digit, self.theme);
            self.set(inside.x + glyph.place.x, inside.y + glyph.place.y, glyph.character, style);
        }
        if is_selected {
            self.buffer.set_style(inside, self.theme.style(Role::Cursor));
        }
    }

    fn digit(&mut self, cell: Cell, digit: Digit, Position { x, y }: Position) {
        let is_given = self.game.puzzle().givens().get(cell).is_some();
        let collides = self.game.analysis().collisions().iter().any(|collision| collision.cells.contains(&cell));
        let is_wrong = self.session.wrong.contains(&(cell, digit));
        let cursor = self.session.cursor;
        let is_same = cell != cursor && self.game.digits().get(cursor) == Some(digit) && !self.game.is_won();
        if is_same {
            self.buffer.set_style(self.layout.inside(cell), self.theme.style(Role::SameDigit));
        }
        let fault = self.theme.style(Role::Fault);
        let flanks = match (is_wrong, collides) {
            (true, _) => Some(('×', '×', fault)),
            (false, true) => Some(('!', '!', fault)),
            (false, false) => (is_same && self.theme == Theme::Plain).then_some(('(', ')', Style::new())),
        };
        let mut style = self.theme.style(if is_given { Role::Given } else { Role::Entered });
        if let Some((before, after, flank_style)) = flanks {
            self.set(x - 1, y, before, flank_style);
            self.set(x + 1, y, after, flank_style);
            style = if is_given { style } else { style.patch(flank_style) };
        }
        self.set(x, y, symbol(digit), style);
    }
}

impl Sheet for Board<'_> {
    const LABEL_OVERHANG: u16 = 1;

    fn put(&mut self, (x, y): Spot, character: char, part: Part) {
        let style = match part {
            Part::Wall(wall, touching) => self.wall_style(wall, touching),
            Part::Line(colour) => self.theme.line(colour),
            Part::Sign => self.theme.style(Role::Heading),
            Part::Label(cell) => self.theme.style(if self.is_cage_wrong(cell) { Role::Fault } else { Role::Sum }),
        };
        self.set(x, y, character, style);
    }

    fn fill_cell(&mut self, cell: Cell) {
        self.cell(cell);
    }

    fn is_free(&self, spot: Spot) -> bool {
        matches!(self.buffer[spot].symbol(), " " | "·" | "░" | "▓")
    }

    fn has_notes(&self, cell: Cell) -> bool {
        !self.notes(cell).is_empty()
    }

    /// The panel has all of a label that is left out here.
    fn label(&mut self, cell: Cell, text: &str, fits: bool) -> String {
        let text = if fits { text } else { "…" };
        let flag = if self.is_cage_wrong(cell) { "!" } else { "" };
        format!("{text}{flag}")
    }

    fn gap(&self, left: Cell, right: Cell) -> char {
        if self.notes_meet(left, right) { '╵' } else { ' ' }
    }
}
