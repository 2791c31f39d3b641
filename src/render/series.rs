//! Many pictures of one puzzle on one web page. The puzzle is drawn once, and so is each line of digits and candidates.
//! Later pictures refer to those, and spell out only what has changed.

use std::collections::HashMap;

use itertools::Itertools;
use svg::node::Text;

use super::board::{Board, Layers};
use super::shapes::{Anchor, Point, Shape};
use super::svg::{Estimate, FONTS, number, paint, side_of};

/// The room round the board, which its heavy border needs.
const MARGIN: f32 = 2.0;

pub(super) struct Series {
    /// Starts every id and class, and keeps them apart from those of the page's other puzzles.
    prefix: String,
    /// The styles of the shapes so far. Each is a class, numbered by its place here.
    styles: Vec<String>,
    /// The number in the id of each line of writing so far.
    lines: HashMap<String, usize>,
    has_puzzle: bool,
}

impl Series {
    pub(super) fn new(prefix: String) -> Self {
        Self { prefix, styles: Vec::new(), lines: HashMap::new(), has_puzzle: false }
    }

    /// The next picture, as an `<svg>` element that needs the earlier ones and the [style sheet](Self::style_sheet).
    pub(super) fn picture(&mut self, board: Board) -> String {
        let side = side_of(board);
        let Layers { shades, highlights, clues, arrows, writing, marked } =
            board.layers(Point::new(MARGIN, MARGIN), side, &Estimate);
        let layers = [
            self.fixed("shades", &shades),
            self.elements(&highlights).concat(),
            self.fixed("clues", &clues),
            self.elements(&arrows).concat(),
            self.shared(&writing),
            self.elements(&marked).concat(),
        ];
        self.has_puzzle = true;
        format!("<svg viewBox=\"0 0 {0} {0}\">{1}</svg>\n", number(side + 2.0 * MARGIN), layers.concat())
    }

    /// The `<style>` element for all the pictures so far.
    pub(super) fn style_sheet(&self) -> String {
        let rules = self.styles.iter().enumerate().map(|(class, style)| format!(".{}{class}{{{style}}}", self.prefix));
        format!("<style>svg{{font-family:{FONTS}}}{}</style>\n", rules.format(""))
    }

    /// A layer that is the same in every picture.
    fn fixed(&mut self, name: &str, shapes: &[Shape]) -> String {
        let id = format!("{}-{name}", self.prefix);
        if shapes.is_empty() {
            return String::new();
        }
        if self.has_puzzle {
            return format!("<use href=\"#{id}\"/>");
        }
        // Clues overlap, so only neighbours may be merged.
        let elements = shapes.chunk_by(Shape::is_painted_like).flat_map(|alike| self.elements(alike)).join("");
        format!("<g id=\"{id}\">{elements}</g>")
    }

    /// Lines of writing. Those that an earlier picture has are only referred to.
    fn shared(&mut self, shapes: &[Shape]) -> String {
        let mut markup = String::new();
        for line in self.elements(shapes) {
            let (prefix, next) = (&self.prefix, self.lines.len());
            if let Some(id) = self.lines.get(&line) {
                markup += &format!("<use href=\"#{prefix}{id}\"/>");
            } else {
                markup += &line.replacen(' ', &format!(" id=\"{prefix}{next}\" "), 1);
                self.lines.insert(line, next);
            }
        }
        markup
    }

    /// One path for all the shapes of each style, and one text for each line of symbols.
    fn elements(&mut self, shapes: &[Shape]) -> Vec<String> {
        let mut groups: Vec<(usize, Vec<&Shape>)> = Vec::new();
        for shape in shapes {
            let class = self.class(shape);
            match groups.iter_mut().find(|(own, members)| *own == class && can_merge(members[0], shape)) {
                Some((_, members)) => members.push(shape),
                None => groups.push((class, vec![shape])),
            }
        }
        groups.iter().map(|(class, members)| element(&format!("{}{class}", self.prefix), members)).collect()
    }

    fn class(&mut self, shape: &Shape) -> usize {
        let mut properties = paint(shape);
        if let Shape::Line { pen, .. } = shape {
            properties.extend(pen.dash.map(|dash| ("stroke-dasharray", number(dash))));
        }
        let unit = |name| if name == "font-size" { "px" } else { "" };
        let style = properties.iter().map(|(name, value)| format!("{name}:{value}{}", unit(*name))).join(";");
        self.styles.iter().position(|known| *known == style).unwrap_or_else(|| {
            self.styles.push(style);
            self.styles.len() - 1
        })
    }
}

/// Whether two shapes of one style fit in one element. A text can give each of its characters a place of its own.
fn can_merge(first: &Shape, second: &Shape) -> bool {
    let baseline = |shape: &Shape| match shape {
        Shape::Text { at, text, lettering } if lettering.anchor == Anchor::Middle && text.len() == 1 => Some(at.y),
        _ => None,
    };
    match (first, second) {
        (Shape::Text { .. }, _) => baseline(first).is_some() && baseline(first) == baseline(second),
        _ => true,
    }
}

fn element(class: &str, shapes: &[&Shape]) -> String {
    let point = |point: &Point| format!("{} {}", tenths(point.x), tenths(point.y));
    let (mut path, mut words, mut places) = (String::new(), String::new(), Vec::new());
    for shape in shapes {
        match shape {
            Shape::Square { corner, side, .. } => path += &format!("M{}h{1}v{1}h-{1}z", point(corner), tenths(*side)),
            Shape::Line { from, to, .. } => path += &format!("M{} {}", point(from), point(to)),
            Shape::Stroke { points, .. } => path += &format!("M{}", points.iter().map(point).join(" ")),
            Shape::Text { at, text, .. } => {
                words += text;
                places.push(at);
            }
        }
    }
    let Some(first) = places.first() else { return format!("<path class=\"{class}\" d=\"{path}\"/>") };
    let across = places.iter().map(|at| at.x.round()).join(" ");
    format!("<text class=\"{class}\" x=\"{across}\" y=\"{}\">{}</text>", first.y.round(), Text::new(words))
}

fn tenths(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}
