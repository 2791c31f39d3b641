//! A drawing as lines of text.

use std::mem;

use anstyle::{Ansi256Color, AnsiColor, Style};
use sumoku::render::{Clues, Surface, keypad};
use sumoku::{Cell, Colour, DigitSet, Puzzle};

use super::drawing::{Drawing, Possible};
use super::face::{self, Face, Look, tag_style};
use super::heat::Heat;
use super::key::{self, KeyEntry};
use super::layout::{Layout, Spot};
use super::lines::shades;
use super::painter::{Part, Sheet, paint};
use super::walls::{Wall, Walls, needs_walls};
use crate::cli::style::{FAINT, PLAIN, STRONG, Styling};

const SUM: Style = AnsiColor::Yellow.on_default();
const STEP_KEY: &str = "Look at the blue and yellow cells. Red candidates go; a green one is placed.";
const PLAIN_STEP_KEY: &str = "Look at the cells with ' and *. A candidate with - goes; one with = is placed.";
const DRAFT_KEY: &str = "A cell with ° shows its given pencil marks; no solution has those with -.";
const KEY_WIDTH: usize = 78;
const NARROW_CELL: usize = 3;
const WIDE_CELL: usize = 5;
/// Wide cells fit 80 columns up to this size.
const LARGEST_WITH_WIDE_CELLS: usize = 12;

impl Drawing<'_> {
    /// The lines of the drawing, each with its line break.
    pub fn render(&self, look: &Look) -> String {
        let clues = &Clues::new(self.puzzle, Surface::Terminal);
        let entries = key::entries(clues);
        Canvas::new(self, clues, &entries, look).render(&entries)
    }
}

/// A drawing with its measures fixed.
struct Canvas<'a> {
    drawing: &'a Drawing<'a>,
    look: &'a Look,
    faces: Vec<Face>,
    clues: &'a Clues,
    walls: Walls<'a>,
    layout: Layout,
    /// The lines of the grid.
    characters: Vec<Vec<(Style, char)>>,
    /// The labels that were too long for their cells, to be given under the grid.
    footnotes: Vec<String>,
    shape: face::CellStyle,
    size: usize,
    text: String,
}

impl<'a> Canvas<'a> {
    fn new(drawing: &'a Drawing<'a>, clues: &'a Clues, entries: &[KeyEntry], look: &'a Look) -> Self {
        let (puzzle, size) = (drawing.puzzle, drawing.puzzle.size());
        let face = |(cell, (note, heat)): (Cell, &'a (Vec<char>, Option<Heat>))| {
            let mut writing = drawing.overlay.at(cell);
            if writing.candidates.is_empty() {
                writing.candidates = clues.candidates(cell);
            }
            Face {
                given: puzzle.givens().get(cell),
                writing,
                tags: key::tags(puzzle, entries, cell),
                note: note.clone(),
                ruled_out: DigitSet::EMPTY,
                starred: DigitSet::EMPTY,
                has_given_marks: false,
                heat: *heat,
            }
        };
        let mut faces: Vec<Face> = puzzle.geometry().cells().zip(&drawing.notes).map(face).collect();
        if let Some(draft) = &drawing.draft {
            show_draft(&mut faces, draft, puzzle, clues, look);
        }
        let longest_note = faces.iter().map(|face| face.note.len()).max().unwrap_or(0);
        let is_keypad = faces.iter().any(Face::shows_candidates);
        let rules_cells = longest_note > 0 || is_keypad || needs_walls(puzzle);
        let (width, height) = match keypad(size) {
            (columns, rows) if is_keypad => (2 * columns + 1, rows),
            _ if rules_cells && (size <= LARGEST_WITH_WIDE_CELLS || longest_note > NARROW_CELL) => (WIDE_CELL, 1),
            _ => (NARROW_CELL, 1),
        };
        let shape = face::CellStyle {
            size,
            width,
            height: faces.iter().map(|face| face.note_lines(width).len()).fold(height, usize::max),
            shows_blanks: !rules_cells,
            is_keypad,
            brackets_givens: look.styling == Styling::Plain
                && faces.iter().any(|face| face.is_written() || face.heat.is_some()),
        };
        let walls = Walls::new(puzzle, clues, rules_cells);
        let layout = Layout::new(&walls, shape.width as u16, shape.height as u16);
        let (columns, lines) = layout.size();
        Self {
            drawing,
            look,
            faces,
            clues,
            walls,
            layout,
            characters: vec![vec![(FAINT, ' '); columns.into()]; lines.into()],
            footnotes: Vec::new(),
            shape,
            size,
            text: String::new(),
        }
    }

    fn render(mut self, entries: &[KeyEntry]) -> String {
        if self.drawing.has_axes {
            self.column_numbers();
        }
        let (layout, walls, clues) = (self.layout.clone(), self.walls, self.clues);
        paint(&mut self, &layout, &walls, clues);
        for (y, characters) in (0..).zip(mem::take(&mut self.characters)) {
            let row = (0..self.size).find(|&row| layout.corner(Cell::new(row, 0)).1 + layout.middle_line() == y);
            self.line(row, characters);
        }
        if self.faces.iter().any(|face| face.writing.placed.is_some() || !face.writing.removed.is_empty()) {
            let key = if self.look.styling == Styling::Plain { PLAIN_STEP_KEY } else { STEP_KEY };
            self.text += &(self.look.styling.paint(FAINT, key) + "\n");
        }
        if self.faces.iter().any(|face| face.has_given_marks) {
            self.text += &(self.look.styling.paint(FAINT, DRAFT_KEY) + "\n");
        }
        for KeyEntry { tag, text, .. } in entries {
            let paint = |tag| self.look.styling.paint(tag_style(tag).unwrap_or(PLAIN), tag.character) + " ";
            let text = tag.map(paint).unwrap_or_default() + text;
            self.text += &(textwrap::fill(&text, textwrap::Options::new(KEY_WIDTH).subsequent_indent("  ")) + "\n");
        }
        self.text + &self.footnotes.concat()
    }

    fn column_numbers(&mut self) {
        let mut numbers = String::new();
        for column in 0..self.size {
            let gap = if self.walls.has_line_left_of(column) { " " } else { "" };
            numbers += &format!("{gap}{:^width$}", format!("c{}", column + 1), width = self.shape.width);
        }
        self.line(None, numbers.trim_end().chars().map(|character| (FAINT, character)).collect());
    }

    /// Adds a line, with one escape code for each run of a style.
    fn line(&mut self, row: Option<usize>, mut characters: Vec<(Style, char)>) {
        if self.drawing.has_axes {
            let name = row.map_or(String::new(), |row| format!("r{}", row + 1));
            characters.splice(..0, format!("{name:>3} ").chars().map(|character| (FAINT, character)));
        }
        for run in characters.chunk_by(|first, second| first.0 == second.0) {
            let text: String = run.iter().map(|&(_, character)| character).collect();
            self.text += &self.look.styling.paint(run[0].0, text);
        }
        self.text.push('\n');
    }
}

/// Where pencil marks are given, every open cell has a keypad as they do.
fn show_draft(faces: &mut [Face], draft: &[Possible], puzzle: &Puzzle, clues: &Clues, look: &Look) {
    let given_marks = Vec::from_iter(puzzle.geometry().cells().map(|cell| clues.candidates(cell)));
    let has_marks = given_marks.iter().any(|marks| !marks.is_empty());
    let is_spaced = draft.iter().all(|own| 2 * own.digits.len() <= WIDE_CELL + 1 && own.starred.is_empty());
    for ((face, &possible), marks) in faces.iter_mut().zip(draft).zip(given_marks) {
        if has_marks {
            face.show_among(marks, possible);
            // Without colour, the sign of a highlight would pass for a digit's star.
            face.writing.highlight =
                face.writing.highlight.filter(|_| look.styling != Styling::Plain || !face.shows_candidates());
        } else {
            face.show_list(possible, is_spaced, |digit| look.symbols.symbol(digit, puzzle.size()));
        }
    }
}

impl Sheet for Canvas<'_> {
    const LABEL_OVERHANG: u16 = 0;

    fn put(&mut self, (x, y): Spot, character: char, part: Part) {
        let (under, _) = self.characters[usize::from(y)][usize::from(x)];
        let style = match part {
            Part::Line(_) if under.get_bg_color().is_some() => under,
            // The terminal's ground is not known, so grey takes the colour of its text.
            Part::Line(Colour::Grey | Colour::Black) => PLAIN,
            Part::Line(colour) => Ansi256Color(shades(colour).1).on_default().bold(),
            Part::Wall(Wall::Heavy, _) => Style::new(),
            Part::Wall(Wall::Light, _) if !self.clues.outlines.is_empty() => Style::new(),
            Part::Wall(..) => FAINT,
            Part::Sign => STRONG,
            Part::Label(_) => SUM,
        };
        self.characters[usize::from(y)][usize::from(x)] = (style, character);
    }

    fn fill_cell(&mut self, cell: Cell) {
        let (x, y) = self.layout.corner(cell);
        let face = &self.faces[cell.row * self.size + cell.column];
        for (line, characters) in self.characters[y.into()..].iter_mut().take(self.shape.height).enumerate() {
            let spans = face.spans(line, self.shape, self.look);
            let inside = spans.iter().flat_map(|(style, text)| text.chars().map(|character| (*style, character)));
            characters[x.into()..].iter_mut().zip(inside).for_each(|(place, styled)| *place = styled);
        }
    }

    fn is_free(&self, (x, y): Spot) -> bool {
        self.characters[usize::from(y)][usize::from(x)].1 == ' '
    }

    fn has_notes(&self, cell: Cell) -> bool {
        let face = &self.faces[cell.row * self.size + cell.column];
        face.shows_candidates() || !face.note.is_empty()
    }

    fn label(&mut self, cell: Cell, text: &str, fits: bool) -> String {
        if fits {
            return text.to_owned();
        }
        self.footnotes.push(format!("The cage at {cell} is {text}.\n"));
        "…".to_owned()
    }
}
