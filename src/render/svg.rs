//! One puzzle as an SVG picture.

use itertools::Itertools;
use svg::node::element::{Element, Title};
use svg::node::{Node, Text};
use unicode_width::UnicodeWidthChar;

use super::board::Board;
use super::figure::{Caption, Figure};
use super::shapes::{Anchor, Ink, Page, Point, Shape, Weight};
use super::text::{Measure, Print};

const MARGIN: f32 = 14.0;
pub(super) const FONTS: &str = "'DejaVu Sans', Verdana, Helvetica, Arial, sans-serif";

type Attributes = Vec<(&'static str, String)>;

/// The viewer chooses the font, so widths are guessed, and on the wide side.
pub(super) struct Estimate;

impl Measure for Estimate {
    fn width(&self, text: &str, weight: Weight) -> f32 {
        let width = |c: char| match c {
            ' ' | '.' | ',' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' => 0.38,
            'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' => 1.0,
            '+' | '−' | '×' | '÷' | '=' | '<' | '>' => 0.84,
            _ if c.is_ascii_uppercase() => 0.78,
            _ if c.is_ascii() => 0.64,
            _ if c.is_uppercase() => 0.95,
            _ => [0.0, 0.72, 1.1][c.width().unwrap_or(1).min(2)],
        };
        text.chars().map(width).sum::<f32>() * if weight == Weight::Bold { 1.12 } else { 1.0 }
    }
}

/// The figure, with its answer beside it if it has one.
pub fn picture(figure: &Figure, print: Print) -> String {
    let caption = Caption::of(figure);
    let mut page = captioned(figure.board(print), &caption, 0.0);
    if let Some(answer) = figure.answer_board(print) {
        let aside = figure.answer_caveat().unwrap_or_default().to_owned();
        let beside =
            captioned(answer, &Caption { title: "Answer".to_owned(), aside, ..Caption::default() }, page.width);
        page.width += beside.width;
        page.shapes.extend(beside.shapes);
    }
    document(&page, &caption.title)
}

/// A board with these words round it.
pub fn illustration(board: Board, caption: &Caption) -> String {
    document(&captioned(board, caption, 0.0), &caption.title)
}

/// A board alone, for a web page.
pub fn diagram(board: Board, title: &str) -> String {
    let side = side_of(board);
    let shapes = board.shapes(Point::new(2.0, 2.0), side, &Estimate);
    document(&Page { width: side + 4.0, height: side + 4.0, shapes }, title)
}

/// Numbered rows and columns come with candidates, which need larger cells.
pub(super) fn side_of(board: Board) -> f32 {
    let scale = if board.print == Print::Large || board.has_axes { 1.4 } else { 1.0 };
    scale * (40.0 * board.puzzle.size() as f32).clamp(240.0, 520.0)
}

/// The page of a board and its caption, drawn `left` further to the right.
fn captioned(board: Board, caption: &Caption, left: f32) -> Page {
    let side = side_of(board);
    let shapes = caption.around(board, Point::new(left + MARGIN, MARGIN / 2.0), side, &Estimate);
    Page { width: side + 2.0 * MARGIN, height: caption.height_with(side, board.print, &Estimate) + MARGIN, shapes }
}

/// The page on a white background. Neighbouring shapes that are painted alike form a group, which keeps it small.
fn document(page: &Page, title: &str) -> String {
    let (width, height) = (number(page.width), number(page.height));
    let mut root = element(
        "svg",
        vec![
            ("xmlns", "http://www.w3.org/2000/svg".to_owned()),
            ("viewBox", format!("0 0 {width} {height}")),
            ("width", format!("{width}pt")),
            ("height", format!("{height}pt")),
            ("font-family", FONTS.to_owned()),
        ],
    );
    root.append(Title::new(title));
    root.append(element("rect", vec![("width", width), ("height", height), ("fill", colour(Ink::WHITE))]));
    for alike in page.shapes.chunk_by(Shape::is_painted_like) {
        let mut group = element("g", paint(&alike[0]));
        alike.iter().for_each(|shape| group.append(outline(shape)));
        root.append(group);
    }
    format!("{root}\n")
}

pub(super) fn paint(shape: &Shape) -> Attributes {
    let stroke = |width, ink| vec![("stroke", colour(ink)), ("stroke-width", number(width))];
    match *shape {
        Shape::Square { ink, .. } => vec![("fill", colour(ink))],
        Shape::Line { pen, .. } => stroke(pen.width, pen.ink),
        Shape::Stroke { width, ink, .. } => {
            let round = [("fill", "none"), ("stroke-linecap", "round"), ("stroke-linejoin", "round")];
            stroke(width, ink).into_iter().chain(round.map(|(name, value)| (name, value.to_owned()))).collect()
        }
        Shape::Text { lettering, .. } => {
            let anchor = match lettering.anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            vec![
                ("font-size", number(lettering.size)),
                ("font-weight", if lettering.weight == Weight::Bold { "bold" } else { "normal" }.to_owned()),
                ("text-anchor", anchor.to_owned()),
                ("fill", colour(lettering.ink)),
            ]
        }
    }
}

pub(super) fn outline(shape: &Shape) -> Element {
    let place = |Point { x, y }| vec![("x", number(x)), ("y", number(y))];
    let path = |points: &[Point]| {
        ("d", format!("M{}", points.iter().map(|point| format!("{} {}", number(point.x), number(point.y))).join(" ")))
    };
    match *shape {
        Shape::Square { corner, side, .. } => {
            element("rect", [place(corner), vec![("width", number(side)), ("height", number(side))]].concat())
        }
        Shape::Line { from, to, pen } => {
            let dashes = pen.dash.map(|dash| ("stroke-dasharray", number(dash)));
            element("path", [path(&[from, to])].into_iter().chain(dashes).collect())
        }
        Shape::Stroke { ref points, .. } => element("path", vec![path(points)]),
        Shape::Text { at, ref text, .. } => {
            let mut element = element("text", place(at));
            element.append(Text::new(text));
            element
        }
    }
}

pub(super) fn element(name: &str, attributes: Attributes) -> Element {
    let mut element = Element::new(name);
    attributes.into_iter().for_each(|(name, value)| element.assign(name, value));
    element
}

pub(super) fn number(length: f32) -> String {
    ((length * 100.0).round() / 100.0).to_string()
}

pub(super) fn colour(Ink([red, green, blue]): Ink) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
