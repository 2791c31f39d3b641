//! Paints a grid's walls, lines, signs and labels, for printed output and for the game alike.

use itertools::iproduct;
use sumoku::render::{Clues, cage_labels};
use sumoku::{Cell, Colour};

use super::layout::{Layout, Spot};
use super::lines;
use super::walls::{Wall, Walls};

/// What a character belongs to, unless it is part of a cell's content.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "play"), expect(dead_code, reason = "only the game styles a part by its cells"))]
pub enum Part<'a> {
    /// A wall or a corner, and the cells that touch it. Some of them may lie off the grid.
    Wall(Wall, &'a [Cell]),
    /// A dot, letter or sign, over a wall.
    Sign,
    /// The label of this cell's cage, over a wall.
    Label(Cell),
    /// A piece of a clue's line. It keeps the ground of what it covers.
    Line(Colour),
}

/// What a grid is painted on. It chooses the styles, and fills the cells.
pub trait Sheet {
    /// How far a label may run past its cell, where no sign shares the wall.
    const LABEL_OVERHANG: u16;

    fn put(&mut self, spot: Spot, character: char, part: Part);

    fn fill_cell(&mut self, cell: Cell);

    /// Whether a line may cover this spot of a cell that has been filled.
    fn is_free(&self, spot: Spot) -> bool;

    /// Whether a cell shows small digits, among which a line would confuse.
    fn has_notes(&self, cell: Cell) -> bool;

    /// What is written for a label. Half of a number would mislead, so one that does not fit is left out.
    fn label(&mut self, cell: Cell, text: &str, fits: bool) -> String;

    /// What stands between two cells side by side that no wall parts.
    fn gap(&self, _left: Cell, _right: Cell) -> char {
        Wall::Open.vertical()
    }
}

pub fn paint(sheet: &mut impl Sheet, layout: &Layout, walls: &Walls, clues: &Clues) {
    let size = walls.size();
    for (row, column) in iproduct!(0..=size, 0..=size) {
        paint_walls(sheet, layout, walls, Cell::new(row, column));
    }
    let pieces = lines::pieces(clues, layout, walls);
    for (&spot, piece) in pieces.iter().filter(|(_, piece)| piece.cell.is_none()) {
        sheet.put(spot, piece.character(), Part::Line(piece.colour));
    }
    let labels = cage_labels(clues);
    for (row, column) in iproduct!(0..size, 0..size) {
        let cell = Cell::new(row, column);
        let label = labels.get(&cell).map(|label| label.text.as_str());
        paint_label_and_sign(sheet, layout, cell, label, walls.sign_above(cell));
        sheet.fill_cell(cell);
    }
    let flanks = Vec::from_iter(clues.listed().flat_map(lines::flanks));
    for &(cell, flanks) in &flanks {
        paint_flanks(sheet, layout, cell, flanks);
    }
    for (spot, piece) in pieces {
        let Some(cell) = piece.cell else { continue };
        let is_in_margin = spot.0.abs_diff(layout.centre(cell).0) == layout.cell_width / 2;
        let is_flanked = spot == layout.centre(cell) && flanks.iter().any(|&(flanked, _)| flanked == cell);
        if sheet.is_free(spot) && !is_flanked && (is_in_margin || !sheet.has_notes(cell)) {
            sheet.put(spot, piece.character(), Part::Line(piece.colour));
        }
    }
}

/// They stand as close to the digit as is free, and clear of any notes.
fn paint_flanks(sheet: &mut impl Sheet, layout: &Layout, cell: Cell, [left, right]: [char; 2]) {
    let ((x, y), widest) = (layout.centre(cell), layout.cell_width / 2);
    let closest = if sheet.has_notes(cell) { widest } else { 1 };
    let is_free = |&reach: &u16| sheet.is_free((x - reach, y)) && sheet.is_free((x + reach, y));
    if let Some(reach) = (closest..=widest).find(is_free) {
        sheet.put((x - reach, y), left, Part::Line(Colour::Grey));
        sheet.put((x + reach, y), right, Part::Line(Colour::Grey));
    }
}

/// The walls above and to the left of a cell, and the corner between them.
fn paint_walls(sheet: &mut impl Sheet, layout: &Layout, walls: &Walls, cell: Cell) {
    let (Cell { row, column }, (x, y)) = (cell, layout.corner(cell));
    let above = Cell::new(row.wrapping_sub(1), column);
    let left = Cell::new(row, column.wrapping_sub(1));
    let (has_top, has_side) = (walls.has_line_above(row), walls.has_line_left_of(column));
    if has_top && column < walls.size() {
        let wall = walls.above(cell);
        for x in x..x + layout.cell_width {
            sheet.put((x, y - 1), wall.horizontal(), Part::Wall(wall, &[above, cell]));
        }
    }
    if has_side && row < walls.size() {
        let wall = walls.left_of(cell);
        let character = if wall == Wall::Open { sheet.gap(left, cell) } else { wall.vertical() };
        for y in y..y + layout.cell_height {
            sheet.put((x - 1, y), character, Part::Wall(wall, &[left, cell]));
        }
        if let Some(sign) = walls.sign_left_of(cell) {
            sheet.put((x - 1, y + layout.middle_line()), sign, Part::Sign);
        }
    }
    if has_top && has_side {
        let (corner, wall) = walls.corner(cell);
        let around = [above, cell, left, Cell::new(above.row, left.column)];
        sheet.put((x - 1, y - 1), corner, Part::Wall(wall, &around));
    }
}

/// A label starts the wall above its cell, and a sign stands as near to the middle as that allows.
fn paint_label_and_sign<S: Sheet>(sheet: &mut S, layout: &Layout, cell: Cell, label: Option<&str>, sign: Option<char>) {
    let ((x, y), width) = (layout.corner(cell), layout.cell_width);
    let room = usize::from(if sign.is_some() { width - 1 } else { width + S::LABEL_OVERHANG });
    let text = label.map(|label| sheet.label(cell, label, label.chars().count() <= room)).unwrap_or_default();
    let mut end = x;
    for character in text.chars().take(room) {
        sheet.put((end, y - 1), character, Part::Label(cell));
        end += 1;
    }
    if let Some(sign) = sign {
        sheet.put((end.max(x + width / 2), y - 1), sign, Part::Sign);
    }
}
