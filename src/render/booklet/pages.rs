//! Draws the pages of a plan, one at a time.

use itertools::Itertools;

use super::design::{Design, is_recto};
use super::front::{self, Flow, puzzle_numbers};
use super::plan::{Content, Entry, Plan};
use crate::render::collection::{Collection, Summary};
use crate::render::error::RenderError;
use crate::render::figure::{Caption, Figure};
use crate::render::legend::notes;
use crate::render::shapes::{Anchor, Frame, Ink, Lettering, Page, Shape};
use crate::render::text::{Measure, fit, tidy};

/// What a printer might object to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The pages that have type below 7 points, since their puzzles have too little room.
    pub small_type: Vec<usize>,
}

/// Hands each page of a booklet of these puzzles to `print`, in order.
pub fn typeset<E: From<RenderError>>(
    design: &Design,
    collection: &mut Collection,
    puzzles: Vec<Summary>,
    measure: &dyn Measure,
    print: &mut dyn FnMut(Page) -> Result<(), E>,
) -> Result<Proof, E> {
    let plan = Plan::new(design, puzzles, collection.rulebook(), measure);
    let title = tidy(design.title.as_deref().or(collection.rulebook().only_kind()).unwrap_or("Number Puzzles"));
    let mut typesetter = Typesetter { design, plan: &plan, collection, title, measure };
    let mut proof = Proof::default();
    for (page, content) in (design.first_page..).zip(&plan.pages) {
        let shapes = typesetter.page(page, content)?;
        if shapes.iter().any(Shape::is_small_type) {
            proof.small_type.push(page);
        }
        print(Page { width: design.paper.width, height: design.paper.height, shapes })?;
    }
    Ok(proof)
}

struct Typesetter<'a> {
    design: &'a Design,
    plan: &'a Plan<'a>,
    collection: &'a mut Collection,
    title: String,
    measure: &'a dyn Measure,
}

impl Typesetter<'_> {
    fn page(&mut self, page: usize, content: &Content) -> Result<Vec<Shape>, RenderError> {
        let Self { design, plan, .. } = *self;
        let (area, flow) = (design.type_area(page), Flow::new(design, self.measure));
        let mut shapes = match content {
            Content::Blank => return Ok(Vec::new()),
            Content::Title => {
                let author = design.author.as_deref().map(tidy).unwrap_or_default();
                return Ok(flow.display(&self.title, &[&self.subtitle(), &author], area));
            }
            Content::Divider(section) => {
                let section = &plan.sections[*section];
                return Ok(flow.display(&section.name, &[&puzzle_numbers(section).unwrap_or_default()], area));
            }
            Content::Contents => flow.contents(&plan.sections, area),
            Content::Copyright(lines) => return Ok(front::set(lines, area)),
            Content::Text(lines) => front::set(lines, area),
            Content::Puzzles(section, entries) => {
                let heading =
                    if design.is_book && is_recto(page) { &plan.sections[*section].name } else { &self.title };
                let mut shapes = if design.has_headers() { self.header(heading, page) } else { Vec::new() };
                for (slot, entry) in plan.entries[entries.clone()].iter().enumerate() {
                    let frame = design.puzzle_slots().frame(design.body(page, design.has_headers()), slot);
                    let blame = |cause| RenderError::Puzzle(entry.number, Box::new(cause));
                    shapes.extend(self.puzzle(entry, frame).map_err(blame)?);
                }
                shapes
            }
            Content::Answers(entries) => {
                let mut shapes = self.header("Answers", page);
                for (slot, &entry) in entries.iter().enumerate() {
                    shapes.extend(
                        self.answer(&plan.entries[entry], plan.answer_slots.frame(design.body(page, true), slot))?,
                    );
                }
                shapes
            }
        };
        shapes.push(self.page_number(page));
        Ok(shapes)
    }

    /// "40 puzzles, easy to hard".
    fn subtitle(&self) -> String {
        let entries = &self.plan.entries;
        let count = if entries.len() == 1 { "1 puzzle".to_owned() } else { format!("{} puzzles", entries.len()) };
        match entries.iter().filter_map(|entry| Some(entry.summary.grade?.band())).minmax().into_option() {
            Some((easiest, hardest)) if easiest != hardest => format!("{count}, {easiest} to {hardest}"),
            Some((band, _)) => format!("{count}, {band}"),
            None => count,
        }
    }

    fn puzzle(&mut self, entry: &Entry, frame: Frame) -> Result<Vec<Shape>, RenderError> {
        let figure = self.collection.figure(&entry.summary)?;
        let mut caption = Caption { number: Some(entry.number), ..Caption::of(&figure) };
        if self.design.is_book {
            let notes = notes(&figure.puzzle, &figure.symbols);
            caption.notes = notes.iter().filter(|note| !self.collection.rulebook().covers(note)).join(" ");
        }
        if let Some(page) = entry.answer_page.filter(|_| self.design.is_book) {
            caption.notes += &format!(" Answer on page {page}.");
        }
        caption.within(figure.board(self.design.print), frame, self.measure)
    }

    fn answer(&mut self, entry: &Entry, frame: Frame) -> Result<Vec<Shape>, RenderError> {
        let figure = self.collection.figure(&entry.summary)?;
        let caption = Caption {
            number: Some(entry.number),
            title: figure.answer_caveat().unwrap_or_default().to_owned(),
            aside: format!("page {}", entry.page),
            ..Caption::default()
        };
        let set = |figure: &Figure| {
            caption.within(figure.answer_board(self.design.print).ok_or(RenderError::NoAnswer)?, frame, self.measure)
        };
        let shapes = set(&figure)?;
        if !shapes.iter().any(Shape::is_small_type) {
            return Ok(shapes);
        }
        // The digits are what an answer is for, so clues that are too small to print give way.
        let bare = figure.puzzle.with_cages(Vec::new()).with_constraints(Vec::new());
        set(&Figure { puzzle: bare.expect("no constraint is ill formed"), ..figure })
    }

    /// In a book it is small, and stands at the outer edge.
    fn header(&self, text: &str, page: usize) -> Vec<Shape> {
        let (area, lettering) = (self.design.type_area(page), Lettering::plain(self.design.header_size()));
        let (anchor, indent) = if self.design.is_book { outer_edge(page, area) } else { (Anchor::Start, 0.0) };
        let lettering = if self.design.is_book { lettering.inked(Ink::DARK) } else { lettering.bold() };
        let baseline = area.corner.moved(0.0, 0.75 * lettering.size);
        let mut shapes = fit(text, baseline.moved(indent, 0.0), area.width, lettering.anchored(anchor), self.measure);
        shapes.push(front::rule(baseline.moved(0.0, 0.5 * lettering.size), area.width));
        shapes
    }

    fn page_number(&self, page: usize) -> Shape {
        let (area, lettering) = (self.design.type_area(page), Lettering::plain(self.design.print.type_size(9.0)));
        let (anchor, indent) =
            if self.design.is_book { outer_edge(page, area) } else { (Anchor::Middle, area.width / 2.0) };
        let at = area.corner.moved(indent, area.height + 1.5 * lettering.size);
        lettering.inked(Ink::DARK).anchored(anchor).set(page.to_string(), at)
    }
}

/// How text is set against the edge away from the binding, and how far that lies from the left of the type area.
fn outer_edge(page: usize, area: Frame) -> (Anchor, f32) {
    if is_recto(page) { (Anchor::End, area.width) } else { (Anchor::Start, 0.0) }
}
