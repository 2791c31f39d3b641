//! One puzzle as an SVG picture.

use svg::node::element::{Line, Rectangle, Text, Title};
use svg::{Document, Node};
use unicode_width::UnicodeWidthChar;

use super::figure::{Figure, HEADING_HEIGHT, NOTES_HEIGHT};
use super::shapes::{Anchor, Grey, Page, Point, Shape, Weight};
use super::text::Measure;

const MARGIN: f32 = 14.0;
const FONTS: &str = "'DejaVu Sans', Verdana, Helvetica, Arial, sans-serif";

/// The viewer chooses the font, so widths are guessed, and on the wide side.
struct Estimate;

impl Measure for Estimate {
    fn width(&self, text: &str, weight: Weight) -> f32 {
        let width = |c: char| match c {
            ' ' | '.' | ',' | 'i' | 'j' | 'l' => 0.36,
            'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' => 1.0,
            _ if c.is_ascii_uppercase() => 0.78,
            _ if c.is_ascii() => 0.64,
            _ if c.is_uppercase() => 0.95,
            _ => [0.0, 0.72, 1.1][c.width().unwrap_or(1).min(2)],
        };
        text.chars().map(width).sum::<f32>() * if weight == Weight::Bold { 1.12 } else { 1.0 }
    }
}

/// The figure on a white background, with its answer beside it if it has one.
pub fn picture(figure: &Figure) -> String {
    let page = lay_out(figure);
    let (width, height) = (rounded(page.width), rounded(page.height));
    let mut document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", format!("{width}pt"))
        .set("height", format!("{height}pt"))
        .set("font-family", FONTS)
        .add(Title::new(figure.title()))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#ffffff"));
    page.shapes.into_iter().for_each(|shape| document.append(element(shape)));
    format!("{document}\n")
}

fn lay_out(figure: &Figure) -> Page {
    let side = (40.0 * figure.puzzle.size() as f32).clamp(240.0, 520.0);
    let corner = Point::new(MARGIN, MARGIN / 2.0 + HEADING_HEIGHT);
    let mut shapes = figure.shapes(None, None, corner, side, &Estimate);
    let mut width = side + 2.0 * MARGIN;
    if let Some(answer) = &figure.answer {
        let puzzle = figure.puzzle.clone().with_label(Some("Answer".to_owned()));
        let beside = Figure { puzzle, grade: None, ..figure.clone() };
        shapes.extend(beside.shapes(None, Some(answer), corner.moved(width, 0.0), side, &Estimate));
        width *= 2.0;
    }
    Page { width, height: MARGIN + HEADING_HEIGHT + side + NOTES_HEIGHT, shapes }
}

fn element(shape: Shape) -> Box<dyn Node> {
    match shape {
        Shape::Square { corner, side, grey } => Rectangle::new()
            .set("x", rounded(corner.x))
            .set("y", rounded(corner.y))
            .set("width", rounded(side))
            .set("height", rounded(side))
            .set("fill", colour(grey))
            .into(),
        Shape::Line { from, to, pen } => {
            let mut line = Line::new().set("stroke", colour(pen.grey)).set("stroke-width", rounded(pen.width));
            let lengths = [("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)];
            for (name, length) in lengths.into_iter().chain(pen.dash.map(|dash| ("stroke-dasharray", dash))) {
                line.assign(name, rounded(length));
            }
            line.into()
        }
        Shape::Text { at, text, lettering } => {
            let anchor = match lettering.anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            Text::new(text)
                .set("x", rounded(at.x))
                .set("y", rounded(at.y))
                .set("font-size", rounded(lettering.size))
                .set("font-weight", if lettering.weight == Weight::Bold { "bold" } else { "normal" })
                .set("text-anchor", anchor)
                .set("fill", colour(lettering.grey))
                .into()
        }
    }
}

fn rounded(length: f32) -> f32 {
    (length * 1000.0).round() / 1000.0
}

fn colour(Grey(level): Grey) -> String {
    format!("#{level:02x}{level:02x}{level:02x}")
}
