//! A drawing as lines of text.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use sumoku::Cell;
use sumoku::render::{CageLabel, Clues, Surface, cage_labels, keypad};

use super::drawing::Drawing;
use super::face::{self, Face, Look, Span, tag_style};
use super::heat::Heat;
use super::key::{self, KeyEntry};
use super::walls::{Wall, Walls, needs_walls};
use crate::cli::style::{FAINT, PLAIN, STRONG, Styling};

const SUM: Style = AnsiColor::Yellow.on_default();
const STEP_KEY: &str = "Look at the blue and yellow cells. Red candidates go; a green one is placed.";
const PLAIN_STEP_KEY: &str = "Look at the cells with ' and *. A candidate with - goes; one with = is placed.";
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

/// A drawing with its measures settled.
struct Canvas<'a> {
    drawing: &'a Drawing<'a>,
    look: &'a Look,
    faces: Vec<Face<'a>>,
    walls: Walls<'a>,
    labels: BTreeMap<Cell, CageLabel>,
    has_cages: bool,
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
                note,
                heat: *heat,
            }
        };
        let faces: Vec<Face> = puzzle.geometry().cells().zip(&drawing.notes).map(face).collect();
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
            height: longest_note.div_ceil(width).max(height),
            shows_blanks: !rules_cells,
            is_keypad,
            brackets_givens: look.styling == Styling::Plain
                && faces.iter().any(|face| face.is_written() || face.heat.is_some()),
        };
        Self {
            drawing,
            look,
            faces,
            walls: Walls::new(puzzle, clues, rules_cells),
            labels: cage_labels(clues),
            has_cages: !clues.outlines.is_empty(),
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
        for row in 0..=self.size {
            if self.walls.has_line_above(row) {
                self.wall_line(row);
            }
            if row < self.size {
                (0..self.shape.height).for_each(|line| self.cell_line(row, line));
            }
        }
        if self.faces.iter().any(|face| face.writing.placed.is_some() || !face.writing.removed.is_empty()) {
            let key = if self.look.styling == Styling::Plain { PLAIN_STEP_KEY } else { STEP_KEY };
            self.text += &(self.look.styling.paint(FAINT, key) + "\n");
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
        self.line(None, vec![(FAINT, numbers.trim_end().to_owned())]);
    }

    fn wall_line(&mut self, row: usize) {
        let mut spans = Vec::new();
        for cell in (0..=self.size).map(|column| Cell::new(row, column)) {
            if self.walls.has_line_left_of(cell.column) {
                let (corner, wall) = self.walls.corner(cell);
                spans.push((self.wall_style(wall), corner.to_string()));
            }
            if cell.column < self.size {
                spans.extend(self.top_wall(cell));
            }
        }
        self.line(None, spans);
    }

    /// The wall above a cell, with any label at its start and any sign as near to its middle as that allows.
    fn top_wall(&mut self, cell: Cell) -> [Span; 4] {
        let (wall, sign, width) = (self.walls.above(cell), self.walls.sign_above(cell), self.shape.width);
        let room = width - usize::from(sign.is_some());
        let mut label = self.labels.get(&cell).map(|label| label.text.clone()).unwrap_or_default();
        if label.chars().count() > room {
            self.footnotes.push(format!("The cage at {cell} is {label}.\n"));
            label = "…".to_owned();
        }
        let rest = room - label.chars().count();
        let after = rest.min(width / 2);
        let stretch = |length| (self.wall_style(wall), wall.horizontal().to_string().repeat(length));
        [(SUM, label), stretch(rest - after), (STRONG, String::from_iter(sign)), stretch(after)]
    }

    fn cell_line(&mut self, row: usize, line: usize) {
        let mut spans = Vec::new();
        for cell in (0..=self.size).map(|column| Cell::new(row, column)) {
            if self.walls.has_line_left_of(cell.column) {
                let wall = self.walls.left_of(cell);
                let sign = self.walls.sign_left_of(cell).filter(|_| line == self.shape.middle_line());
                let (style, character) = sign.map_or((self.wall_style(wall), wall.vertical()), |sign| (STRONG, sign));
                spans.push((style, character.to_string()));
            }
            if cell.column < self.size {
                spans.extend(self.faces[row * self.size + cell.column].spans(line, self.shape, self.look));
            }
        }
        self.line((line == self.shape.middle_line()).then_some(row), spans);
    }

    /// Adds a line, with one escape code for each run of a style.
    fn line(&mut self, row: Option<usize>, mut spans: Vec<Span>) {
        if self.drawing.has_axes {
            let name = row.map_or(String::new(), |row| format!("r{}", row + 1));
            spans.insert(0, (FAINT, format!("{name:>3} ")));
        }
        spans.retain(|(_, text)| !text.is_empty());
        for run in spans.chunk_by(|first, second| first.0 == second.0) {
            let text: String = run.iter().map(|(_, text)| text.as_str()).collect();
            self.text += &self.look.styling.paint(run[0].0, text);
        }
        self.text.push('\n');
    }

    fn wall_style(&self, wall: Wall) -> Style {
        let is_cage_edge = wall == Wall::Light && self.has_cages;
        if wall == Wall::Heavy || is_cage_edge { Style::new() } else { FAINT }
    }
}
