//! A board for the page in `web/`. It has no ground of its own, and an ink for both the light and the dark theme.

use ::svg::Node;
use ::svg::node::element::Element;

use super::board::{self, Board};
use super::clues::{Clues, Surface};
use super::overlay::Overlay;
use super::shapes::{Ink, Lettering, Pen, Point, Shape};
use super::svg;
use super::text::Print;
use crate::Puzzle;
use crate::format::Symbols;

/// The side of a cell, which is about what a phone gives one of nine.
const PITCH: f32 = 40.0;
/// Room for the outer half of the grid's border.
const PADDING: f32 = 2.0;

/// What white and black become in the dark theme.
const NIGHT_PAPER: [u8; 3] = [0x1b, 0x1f, 0x29];
const NIGHT_INK: [u8; 3] = [0xdc, 0xe1, 0xec];
const NIGHT_ENTERED: Ink = Ink([0x9c, 0xc0, 0xff]);

/// The board as SVG. Each group paints in `currentColor`, which the page sets from the group's `--day` or `--night`.
pub fn drawing(puzzle: &Puzzle, overlay: &Overlay) -> String {
    let side = side(&Clues::new(puzzle, Surface::Paper), puzzle.size());
    let board = Board { puzzle, overlay, symbols: &Symbols::default(), print: Print::Screen, has_axes: false };
    let shapes = board.shapes(Point::new(PADDING, PADDING), side, &svg::Estimate);
    let mut root = svg::element("svg", vec![("viewBox", format!("0 0 {0} {0}", svg::number(side + 2.0 * PADDING)))]);
    for alike in shapes.chunk_by(Shape::is_painted_like) {
        let mut group = themed_group(&alike[0]);
        alike.iter().for_each(|shape| group.append(svg::outline(shape)));
        root.append(group);
    }
    root.to_string()
}

/// An empty group for the shapes that are painted like this one.
fn themed_group(shape: &Shape) -> Element {
    let (Shape::Square { ink, .. }
    | Shape::Stroke { ink, .. }
    | Shape::Line { pen: Pen { ink, .. }, .. }
    | Shape::Text { lettering: Lettering { ink, .. }, .. }) = *shape;
    let (day, night) = (svg::colour(ink), svg::colour(at_night(ink)));
    let mut attributes = svg::paint(shape);
    for (_, value) in attributes.iter_mut().filter(|(_, value)| *value == day) {
        *value = "currentColor".to_owned();
    }
    attributes.push(("style", format!("--day:{day};--night:{night}")));
    svg::element("g", attributes)
}

/// The share of a [`drawing`]'s side that lies outside the grid, on each of its sides.
pub fn margin(clues: &Clues, size: usize) -> f32 {
    (PADDING + PITCH * board::margin(clues)) / (side(clues, size) + 2.0 * PADDING)
}

fn side(clues: &Clues, size: usize) -> f32 {
    PITCH * (size as f32 + 2.0 * board::margin(clues))
}

/// An ink keeps its hue, and what was light becomes dark.
fn at_night(ink: Ink) -> Ink {
    match ink {
        Ink::FAST_BLACK | Ink::FAST_WHITE => return ink,
        // Blue is dim at any lightness that inverting gives it.
        board::ENTERED => return NIGHT_ENTERED,
        _ => {}
    }
    let levels = ink.0.map(|level| f32::from(level) / 255.0);
    let shift = 1.0 - levels.into_iter().fold(0.0, f32::max) - levels.into_iter().fold(1.0, f32::min);
    Ink(std::array::from_fn(|channel| {
        let (paper, ink) = (f32::from(NIGHT_PAPER[channel]), f32::from(NIGHT_INK[channel]));
        // A faint tint needs more contrast on a dark ground than on a light one.
        let share = (levels[channel] + shift).clamp(0.0, 1.0).powf(0.8);
        (paper + share * (ink - paper)).round() as u8
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dark_theme_swaps_paper_and_ink_but_not_the_dots() {
        assert_eq!([Ink::WHITE, Ink::BLACK].map(at_night), [Ink(NIGHT_PAPER), Ink(NIGHT_INK)]);
        assert_eq!(at_night(Ink::FAST_BLACK), Ink::FAST_BLACK);
    }
}
