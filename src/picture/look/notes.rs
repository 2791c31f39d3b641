//! The player's pencil marks, as apps show them.

use super::recogniser::NOTES;
use super::scene::Scene;
use crate::model::CellIndex;
use crate::picture::evidence::{CellEvidence, Notes, cheapest};
use crate::picture::vision::design::label::Placement;
use crate::picture::vision::design::notes;
use crate::picture::vision::network::class_costs;
use crate::picture::vision::plane::quantile;
use crate::{Digit, DigitSet};

/// The contrast, in grey levels, below which a cell is blank.
const FAINTEST: f32 = 30.0;

/// The probabilities above which a mark is there, below which it is not, and below which there is no trace of it.
const THERE: f32 = 0.75;
const NOT_THERE: f32 = 0.3;
const NO_TRACE: f32 = 0.005;

/// In a 3x3 pattern a mark is the digit of its place, unless that costs this much more than what it looks like.
const MISPLACED: f32 = 5.0;

/// A cell's ink is looked for in this many samples a side. A mark's ink lies within this many cells of its spots.
const SAMPLES: usize = 48;
const MARK_REACH: [f32; 2] = [0.11, 0.15];

/// How far from a mark's spots, in cells, the network may take its rim for another mark.
const RIM: [f32; 2] = [1.3 * notes::SPACING; 2];

/// The square that the network is shown as if it were the cell, in cells.
#[derive(Clone, Copy)]
struct Window {
    start: f32,
    side: f32,
}

/// The cell itself, and then wider views, in which large marks look more as most do.
const WINDOWS: [Window; 3] =
    [Window { start: 0.0, side: 1.0 }, Window { start: -0.09, side: 1.18 }, Window { start: -0.02, side: 1.09 }];

/// A place in a cell where the network sees something.
struct Sighting {
    place: [f32; 2],
    /// Of no mark, of 1 to 9, and of handwriting.
    costs: Vec<f32>,
}

/// Where the columns and the rows of a 3x3 pattern lie.
struct Pattern([[f32; 3]; 2]);

/// Reads the marks of the cells that have no large digit. Any labels stand at this placement.
pub fn read(scene: &Scene, labels: Placement, cells: &mut [CellEvidence]) {
    // In a photo they are handwritten, and print from the back of the page looks much like them.
    if scene.lattice.size > 9 || !scene.lattice.is_square_on {
        return;
    }
    let look = |index: CellIndex, window: Window| -> Vec<Sighting> {
        sightings(scene, index, window).filter(|sighting| !is_on_label(sighting.place, labels, &cells[index])).collect()
    };
    let mut seen = Vec::new();
    for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.likeliest() == 0) {
        let mut ink = ink(scene, index, if cell.label.is_some() { 0.17 } else { 0.1 });
        ink.retain(|&place| !is_on_label(place, labels, cell));
        if !ink.is_empty() {
            seen.push((index, look(index, WINDOWS[0]), ink));
        }
    }
    let pattern = Pattern::fit(seen.iter().flat_map(|(_, sightings, _)| sightings));
    let read_cell = |(index, first, ink): (CellIndex, Vec<Sighting>, Vec<[f32; 2]>)| {
        let marks = |sightings: Vec<Sighting>| marks(&sightings, &ink, pattern.as_ref(), scene.lattice.size);
        let notes = match marks(first) {
            // What takes a second look to read is no proof that any mark is missing.
            Notes::Illegible => WINDOWS[1..].iter().find_map(|&window| match marks(look(index, window)) {
                Notes::Legible { digits, .. } => Some(Notes::Legible { digits, absent: DigitSet::EMPTY }),
                Notes::None | Notes::Illegible => None,
            }),
            notes => Some(notes),
        };
        (index, notes.unwrap_or(Notes::Illegible))
    };
    for (index, notes) in seen.into_iter().map(read_cell).collect::<Vec<_>>() {
        cells[index].notes = notes;
    }
}

fn is_on_label([x, y]: [f32; 2], Placement { left, top, height }: Placement, cell: &CellEvidence) -> bool {
    cell.label.as_ref().filter(|label| label.present > 0.0).is_some_and(|label| {
        let (label, _) = label.readings[0];
        let characters = label.value.to_string().len() + usize::from(label.operator.is_some());
        let width = 0.9 * height * characters.max(2) as f32;
        (left - 0.1..left + width).contains(&x) && (top - 0.1..top + 1.15 * height).contains(&y)
    })
}

/// The places that stand out from the paper, away from the cell's sides.
fn ink(scene: &Scene, index: CellIndex, margin: f32) -> Vec<[f32; 2]> {
    let side = 1.0 - 2.0 * margin;
    let values = scene.pyramid.sample(scene.cells[index].0.part(margin, margin, side, side), SAMPLES, SAMPLES);
    let paper = quantile(&values, 0.5);
    let place = |sample: usize| {
        [sample % SAMPLES, sample / SAMPLES].map(|step| margin + side * (step as f32 + 0.5) / SAMPLES as f32)
    };
    (0..values.len()).filter(|&sample| (values[sample] - paper).abs() > FAINTEST).map(place).collect()
}

fn sightings(scene: &Scene, index: CellIndex, Window { start, side }: Window) -> impl Iterator<Item = Sighting> {
    let (cell, polarity) = scene.cells[index];
    let outputs = NOTES.run(notes::input(scene.pyramid, cell.part(start, start, side, side), polarity));
    let sighting = move |spot: usize| Sighting {
        place: notes::spot(spot).map(|place| start + side * place),
        costs: class_costs(&outputs[spot * notes::OUTPUTS..][notes::VALUE]),
    };
    (0..notes::SPOTS * notes::SPOTS).map(sighting).filter(|sighting| sighting.presence() > NO_TRACE)
}

fn marks(sightings: &[Sighting], ink: &[[f32; 2]], pattern: Option<&Pattern>, size: usize) -> Notes {
    let mut glimpses = Vec::new();
    for sighting in sightings {
        match pattern.map(|pattern| pattern.digit_at(sighting.place)).filter(|&digit| sighting.may_be(digit)) {
            Some(digit) => glimpses.push((digit, sighting.presence(), sighting.place)),
            None => glimpses
                .extend(notes::VALUE.skip(1).map(|class| (class, (-sighting.costs[class]).exp(), sighting.place))),
        }
    }
    let above = |least: f32| glimpses.iter().filter(move |&&(_, chance, _)| chance > least);
    let is_near_mark = |place: [f32; 2], reach: [f32; 2]| {
        above(THERE).any(|(_, _, mark)| (0..2).all(|axis| (mark[axis] - place[axis]).abs() < reach[axis]))
    };
    let is_there = |class: usize| above(THERE).any(|&(own, ..)| own == class);
    // The rim of a mark often looks a little like another digit.
    let is_unsure = above(NOT_THERE).any(|&(class, _, place)| !is_there(class) && !is_near_mark(place, RIM));
    if is_unsure || (size + 1..=notes::SCRIBBLE).any(is_there) {
        return Notes::Illegible;
    }
    let digits_above = |least: f32| -> DigitSet { above(least).map(|&(class, ..)| class as Digit).collect() };
    let is_all_read = ink.iter().all(|&place| is_near_mark(place, MARK_REACH));
    let absent = if is_all_read { DigitSet::all(size) - digits_above(NO_TRACE) } else { DigitSet::EMPTY };
    let digits = digits_above(THERE);
    if digits.is_empty() { Notes::None } else { Notes::Legible { digits, absent } }
}

impl Sighting {
    fn presence(&self) -> f32 {
        1.0 - (-self.costs[0]).exp()
    }

    fn likeliest(&self) -> usize {
        1 + cheapest(&self.costs[1..])
    }

    fn may_be(&self, digit: usize) -> bool {
        self.costs[digit] - self.costs[self.likeliest()] < MISPLACED
    }
}

impl Pattern {
    /// The pattern that nearly all the marks of the picture keep to, if there is one.
    fn fit<'a>(sightings: impl Iterator<Item = &'a Sighting>) -> Option<Self> {
        let sure: Vec<_> =
            sightings.filter(|sighting| sighting.presence() > THERE && sighting.likeliest() <= 9).collect();
        let middle = |axis: usize, line: usize| {
            let line_of = |digit: usize| [(digit - 1) % 3, (digit - 1) / 3][axis];
            let on_line = sure.iter().filter(|sighting| line_of(sighting.likeliest()) == line);
            quantile(&on_line.map(|sighting| sighting.place[axis]).collect::<Vec<_>>(), 0.5)
        };
        let pattern = Self([0, 1].map(|axis| [0, 1, 2].map(|line| middle(axis, line))));
        let is_spread =
            pattern.0.iter().all(|&[first, second, third]| first > 0.0 && (second - first).min(third - second) > 0.12);
        let kept = sure.iter().filter(|sighting| pattern.digit_at(sighting.place) == sighting.likeliest()).count();
        (is_spread && 10 * kept >= 8 * sure.len()).then_some(pattern)
    }

    fn digit_at(&self, place: [f32; 2]) -> usize {
        let [column, row] = [0, 1].map(|axis| cheapest(&self.0[axis].map(|line| (line - place[axis]).abs())));
        1 + 3 * row + column
    }
}
