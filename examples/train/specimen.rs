//! Small random grids in random styles. They need not be puzzles that can be solved.

use std::fs;
use std::path::Path;

use rand::RngExt;
use rand::seq::IndexedRandom;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;

use crate::drawing::camera::{Camera, jpeg};
use crate::drawing::canvas::{Position, Random, mix};
use crate::drawing::sheet::{Content, Mark, Sheet, Square};
use crate::drawing::style::{Line, Style};
use crate::drawing::typeface::Typeface;
use crate::drawing::writing::{Label, Numbering};
use crate::vision::plane::{Plane, Pyramid};
use crate::vision::point::{Frame, Point};

pub const SIZE: usize = 4;

pub struct Fonts {
    printed: Vec<Typeface>,
    scripts: Vec<Typeface>,
}

impl Fonts {
    pub fn load(directory: &Path) -> Result<Self, String> {
        let mut fonts = Self { printed: Vec::new(), scripts: Vec::new() };
        for line in include_str!("fonts.txt").lines().filter(|line| !line.starts_with('#')) {
            let [kind, folder, files @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else { continue };
            for path in files.iter().map(|file| directory.join(folder).join(file)) {
                let font = fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
                (if *kind == "print" { &mut fonts.printed } else { &mut fonts.scripts }).push(Typeface::new(&font));
            }
        }
        Ok(fonts)
    }
}

/// The kinds of picture that a network learns from.
#[derive(Clone, Copy)]
pub struct Blend {
    /// The share of them that have cages, and the share of those that are KenKens.
    pub caged: f64,
    pub kenken: f64,
    /// The shares with pencil marks, and taken by a camera.
    pub noted: f64,
    pub photos: f64,
    /// The least height of a pencil mark, in pixels.
    pub smallest_note: f32,
}

/// A picture, and the truth about it.
pub struct Specimen<'a> {
    pub pyramid: Pyramid,
    pub sheet: Sheet,
    pub style: Style<'a>,
    /// The first cell.
    pub cell: Frame,
    /// The middles of the cells and the edges that a mark passes.
    pub marked: Vec<Position>,
}

impl<'a> Specimen<'a> {
    pub fn random(blend: Blend, fonts: &'a Fonts, random: &mut Random) -> Self {
        let [is_caged, is_kenken, is_noted, is_photo] =
            [blend.caged, blend.kenken, blend.noted, blend.photos].map(|share| random.random_bool(share));
        let smallest = if is_caged { 36.0 } else { 20.0 };
        let cell = smallest + random.random_range(0.0..22.0) + random.random_range(0.0..22.0);
        let mut style = Style::random(cell, &fonts.printed, random);
        // Some pictures are cropped through the border.
        style.margin =
            if random.random_bool(0.08) { random.random_range(-0.04..0.02) } else { random.random_range(0.2..0.25) };
        if !is_caged && random.random_bool(0.3) {
            style.numbering = *Numbering::ALL.choose(random).expect("there are numberings");
        }
        let is_large = style.numbering != Numbering::Numerals || !is_caged && random.random_bool(0.12);
        let cells = squares(is_large, is_noted, random);
        let mut sheet = Sheet { size: SIZE, cells, is_outlined: true, marks: Vec::new() };
        if is_caged {
            add_cages(&mut sheet, is_kenken, &mut style, random);
        }
        add_shades(&mut sheet, &style, random);
        let marked = if random.random_bool(0.1) { add_mark(&mut sheet, &style, random) } else { Vec::new() };
        if random.random_bool(0.1) {
            add_cursor(&mut sheet, &style, random);
        }
        let note =
            sheet.cells.iter().flat_map(|square| square.notes(&style)).fold(1.0, |least, note| note.height.min(least));
        style.cell = cell.max(blend.smallest_note * random.random_range(1.0..1.6) / note).min(110.0);

        // Any more blur would leave nothing to read.
        let mut blur = if is_caged { style.labels.lettering.height * 0.11 } else { style.givens.height * 0.135 };
        if blend.smallest_note > 0.0 {
            blur = blur.min(note * 0.09);
        }
        let canvas = sheet.draw(&style, &fonts.scripts, random);
        let mut plane = Plane::from_rgb(canvas.width, canvas.height, &canvas.rgb());
        if is_photo {
            plane.pixels = Camera::random(blur * style.cell, random).shoot(&plane.pixels, plane.width, 1, random);
        }
        if random.random_bool(if is_photo { 0.7 } else { 0.2 }) {
            let file = jpeg(&plane.pixels, plane.width, random.random_range(35..90), None);
            let rgb = JpegDecoder::new(ZCursor::new(file)).decode().expect("the file was just written");
            plane = Plane::from_rgb(plane.width, plane.height, &rgb);
        }
        let origin = Point::new(canvas.corner[0], canvas.corner[1]);
        let cell = Frame { origin, right: Point::new(style.cell, 0.0), down: Point::new(0.0, style.cell) };
        Self { pyramid: Pyramid::new(plane), sheet, style, cell, marked }
    }
}

/// Cells in blocks, with digits up to 16 if the grid `is_large`.
fn squares(is_large: bool, is_noted: bool, random: &mut Random) -> Vec<Square> {
    let handwritten = if !is_large && random.random_bool(0.45) { 0.55 } else { 0.0 };
    let (noted, is_scribbled) = (if is_noted { 0.55 } else { 0.0 }, random.random_bool(0.12));
    let [height, width] = [0; 2].map(|_| random.random_range(2..=3));
    let square = |index: usize| {
        let digit = random.random_range(1..=9);
        let content = match () {
            () if random.random_bool(handwritten) => Content::Handwritten(digit),
            () if random.random_bool(noted) => {
                let others = (0..random.random_range(1..=3)).fold(511, |others, _| others & random.random::<u16>());
                let digits = if random.random_bool(0.04) { 511 } else { 1 << (digit - 1) | others };
                if is_scribbled { Content::Scribbles(digits) } else { Content::Notes(digits) }
            }
            () if is_large && random.random_bool(0.6) => Content::Given(random.random_range(10..=16)),
            () if random.random_bool(0.7) => Content::Given(digit),
            () if random.random_bool(0.15) => Content::ShowingThrough(digit),
            () => Content::Empty,
        };
        Square { content, region: index / SIZE / height * SIZE + index % SIZE / width, ..Square::default() }
    };
    (0..SIZE * SIZE).map(square).collect()
}

/// For each cell, the first cell of its cage.
fn random_cages(random: &mut Random) -> Vec<usize> {
    let mut cages: Vec<usize> = (0..SIZE * SIZE).collect();
    for _ in 0..random.random_range(7..14) {
        let (along, across) = (random.random_range(0..SIZE), random.random_range(1..SIZE));
        let (cell, step) = if random.random() { (along * SIZE + across, 1) } else { (across * SIZE + along, SIZE) };
        let (first, second) = (cages[cell].min(cages[cell - step]), cages[cell].max(cages[cell - step]));
        cages.iter_mut().filter(|cage| **cage == second).for_each(|cage| *cage = first);
    }
    cages
}

fn add_cages(sheet: &mut Sheet, is_kenken: bool, style: &mut Style, random: &mut Random) {
    let uncaged = if random.random_bool(0.12) { 0.35 } else { 0.0 };
    let cleared = random.random_range(if is_kenken { 0.4..1.0 } else { 0.0..0.8 });
    sheet.is_outlined = random.random_bool(if is_kenken { 0.2 } else { 0.88 });
    if is_kenken {
        style.labels.alignment = 0.0;
        style.labels.lettering.tracking += random.random_range(-0.2..0.2_f32).max(0.0);
    } else if random.random_bool(0.12) {
        style.labels.is_far = *[[true, true], [true, false], [false, true]].choose(random).expect("there are corners");
        style.labels.alignment = f32::from(style.labels.is_far[0]);
    }
    let is_drawn = [(); SIZE * SIZE].map(|()| !random.random_bool(uncaged));
    for (index, (square, cage)) in sheet.cells.iter_mut().zip(random_cages(random)).enumerate() {
        // Pencil marks make room only for labels at the top.
        if random.random_bool(cleared) || style.labels.is_far[1] && !square.notes(style).is_empty() {
            square.content = Content::Empty;
        }
        if is_kenken {
            square.region = if sheet.is_outlined { 0 } else { cage };
        }
        square.cage = is_drawn[cage].then_some(cage);
        square.label = (square.cage == Some(index)).then(|| match is_kenken {
            true => kenken_label(style, random),
            false => killer_label(random),
        });
    }
}

fn killer_label(random: &mut Random) -> Label {
    let most = if random.random_bool(0.03) { 99 } else { [24, 45][random.random_range(0..2)] };
    Label { value: random.random_range(1..=most), operator: None }
}

fn kenken_label(style: &Style, random: &mut Random) -> Label {
    let most = *[9, 9, 9, 30, 99, 99, 999, 999, 9999].choose(random).expect("there are sizes");
    let operator = random.random_bool(0.88).then(|| random.random_range(0..4));
    let mut label = Label { value: random.random_range(1..=most), operator };
    while label.value > 9 && style.labels.letters(label).iter().any(|letter| letter.left + letter.width > 0.98) {
        label.value /= 10;
    }
    label
}

/// Shades some cells, or gives each cage a shade of its own.
fn add_shades(sheet: &mut Sheet, style: &Style, random: &mut Random) {
    let darkest = if random.random_bool(0.2) { 0.6 } else { 0.3 };
    let shades = [(); SIZE * SIZE].map(|()| mix(style.paper, [0.0; 3], random.random_range(0.03..darkest)));
    let (is_by_cage, share) = (random.random_bool(0.25), if random.random_bool(0.35) { 0.45 } else { 0.0 });
    for square in &mut sheet.cells {
        let by_cage = square.cage.filter(|_| is_by_cage).map(|cage| shades[cage]);
        square.shade = if random.random_bool(share) { Some(shades[0]) } else { by_cage };
    }
}

/// Frames a cell, as apps do the one that is selected.
fn add_cursor(sheet: &mut Sheet, style: &Style, random: &mut Random) {
    let [x, y] = [0; 2].map(|_| random.random_range(0..SIZE) as f32 + 0.5);
    let half = random.random_range(0.47..0.53);
    let corners = [[-half, -half], [half, -half], [half, half], [-half, half], [-half, -half]];
    let colour = mix(style.paper, [0.0; 3], random.random_range(0.25..0.7));
    let line = Line { width: random.random_range(0.04..0.12), colour };
    sheet.marks.push(Mark::Stroke(corners.map(|[right, down]| [x + right, y + down]).into(), line));
}

/// Adds a line, shapes in cells or dots on edges, and gives the middles of the cells and edges that have them.
fn add_mark(sheet: &mut Sheet, style: &Style, random: &mut Random) -> Vec<Position> {
    let centre = |random: &mut Random| [0; 2].map(|_| random.random_range(0..SIZE) as f32 + 0.5);
    let thin = Line {
        width: random.random_range(0.02..0.06),
        colour: mix(style.paper, [0.0; 3], random.random_range(0.25..1.0)),
    };
    let grey = mix(style.paper, [0.0; 3], random.random_range(0.15..0.45));
    let mut marked = Vec::new();
    for _ in 0..3 {
        let [x, y] = centre(random);
        let (mark, places) = match random.random_range(0..4) {
            0 => {
                let at = if random.random() { [x - 0.5, y] } else { [x, y - 0.5] };
                let radius = random.random_range(0.08..0.16);
                let disc = Mark::Stroke(vec![at; 2], Line { width: 2.0 * radius, ..thin });
                (if random.random() { disc } else { Mark::Ring(at, radius, Line { width: 0.025, ..thin }) }, vec![at])
            }
            1 => {
                let radius = random.random_range(0.33..0.42);
                let disc = Mark::Stroke(vec![[x, y]; 2], Line { width: 2.0 * radius, colour: grey });
                (if random.random() { disc } else { Mark::Ring([x, y], radius, thin) }, vec![[x, y]])
            }
            _ => {
                let [right, down] = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]][random.random_range(0..4)];
                let points: Vec<_> = (-8..=8_i8)
                    .map(|step| [x + right * f32::from(step) / 2.0, y + down * f32::from(step) / 2.0])
                    .collect();
                let line =
                    if random.random() { thin } else { Line { width: random.random_range(0.1..0.35), colour: grey } };
                if random.random_bool(0.15) {
                    let along = |step: f32| [x + right * step, y + down * step];
                    let starts = (-24..24_i8).map(|dash| f32::from(dash) / 6.0);
                    sheet.marks.extend(starts.map(|start| Mark::Stroke(vec![along(start), along(start + 0.09)], thin)));
                    marked.extend(points);
                    continue;
                }
                (Mark::Stroke(points.clone(), line), points)
            }
        };
        sheet.marks.push(mark);
        marked.extend(places);
    }
    marked
}
