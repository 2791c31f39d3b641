//! Pictures of real puzzles, each made from a seed.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use sumoku::{Cell, Goal, Grid, Limits, Operator, Puzzle, Rule, Strategy};

use super::drawing::camera::{Camera, Pose, jpeg};
use super::drawing::canvas::{Canvas, Colour, Random};
use super::drawing::sheet::{Content, Sheet, Square};
use super::drawing::style::{Line, Outlines, Style};
use super::drawing::typeface::Typeface;
use super::drawing::writing::{Label, Labels, Lettering, NoteLayout, Notes};

static TYPEFACES: LazyLock<[Typeface; 3]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_condensed::regular()].map(Typeface::new)
});

/// The networks have not learnt from this one.
static UNSEEN: LazyLock<Typeface> = LazyLock::new(|| Typeface::new(dejavu::serif::regular()));

/// A puzzle on a page, which a test may alter before it takes the picture.
pub struct Page {
    pub sheet: Sheet,
    pub style: Style<'static>,
    pub random: Random,
}

impl Page {
    /// In a random style, with cells of this many pixels.
    pub fn new(puzzle: &Puzzle, cell: f32, seed: u64) -> Self {
        let (size, geometry) = (puzzle.size(), puzzle.geometry());
        let (cages, is_kenken) = (cages(puzzle), puzzle.cages().is_empty());
        let square = |cell: Cell| {
            let cage = cages.iter().position(|(cells, _)| cells.contains(&cell));
            let block = geometry.block_shape().map(|shape| cell.row / shape.height * size + cell.column / shape.width);
            Square {
                region: puzzle.region_of(cell).or(block).or(cage.filter(|_| is_kenken)).unwrap_or(0),
                cage,
                label: cages.iter().find(|(cells, _)| cells.iter().min() == Some(&cell)).and_then(|&(_, label)| label),
                content: puzzle.givens().get(cell).map_or(Content::Empty, Content::Given),
                shade: None,
            }
        };
        let sheet =
            Sheet { size, cells: geometry.cells().map(square).collect(), is_outlined: !is_kenken, marks: Vec::new() };
        let mut random = Random::seed_from_u64(seed);
        Self { sheet, style: Style::random(cell, &*TYPEFACES, &mut random), random }
    }

    /// Black on white, as most papers print it.
    pub fn plain(puzzle: &Puzzle, cell: f32) -> Self {
        Self::new(puzzle, cell, 1).printed(&TYPEFACES[0], [255.0; 3], [0.0; 3])
    }

    /// In a style that was kept out of training and tuning: brown serif type on cream, and green dash-dot cages.
    pub fn unseen(puzzle: &Puzzle, cell: f32, seed: u64) -> Self {
        let mut page = Self::new(puzzle, cell, seed).printed(&UNSEEN, [246.0, 236.0, 208.0], [72.0, 44.0, 24.0]);
        page.style.cages.line.colour = [30.0, 110.0, 70.0];
        page.style.cages.pattern = vec![0.15, 0.04, 0.025, 0.04];
        page
    }

    fn printed(self, typeface: &'static Typeface, paper: Colour, ink: Colour) -> Self {
        let lettering = |height| Lettering { typeface, height, stretch: 1.0, slant: 0.0, tracking: 0.0, colour: ink };
        let line = |width| Line { width, colour: ink };
        let style = Style {
            paper,
            surround: paper,
            thin: line(0.014),
            thick: line(0.05),
            border: line(0.08),
            cages: Outlines { line: line(0.022), inset: 0.1, pattern: vec![0.08, 0.06], is_broken: false },
            labels: Labels {
                lettering: lettering(0.19),
                inset: [0.06, 0.07],
                clearance: Some(0.02),
                alignment: 0.0,
                ..self.style.labels
            },
            givens: lettering(0.5),
            notes: Notes { lettering: lettering(0.17), layout: NoteLayout::Pattern, extent: 0.85 },
            ..self.style
        };
        Self { style, ..self }
    }

    /// Fills every `nth` cell that is empty with something made of the solution's digit.
    pub fn play(&mut self, puzzle: &Puzzle, nth: usize, content: fn(u8) -> Content) {
        let solution = solution(puzzle);
        let empty =
            self.sheet.cells.iter_mut().zip(solution.digits()).filter(|(square, _)| square.content == Content::Empty);
        empty.step_by(nth).for_each(|(square, &digit)| square.content = content(digit));
    }

    pub fn canvas(&mut self) -> Canvas {
        self.sheet.draw(&self.style, &[], &mut self.random)
    }

    pub fn screenshot(&mut self) -> Vec<u8> {
        png(&self.canvas())
    }

    /// A JPEG from a random pose, with random faults.
    pub fn photo(&mut self) -> Vec<u8> {
        self.photo_in_book(0.0)
    }

    /// Likewise, of a page whose left side sinks this far towards a spine.
    pub fn photo_in_book(&mut self, spine: f32) -> Vec<u8> {
        let (page, random) = (self.canvas(), &mut self.random);
        let pose = Pose {
            angle: random.random_range(-0.3..0.3),
            tilt: [0; 2].map(|_| random.random_range(-0.09..0.09)),
            curl: random.random_range(-0.012..0.012),
            spine,
        };
        let view = pose.view(&page, 1.35, [120.0, 90.0, 60.0]);
        let camera = Camera::random(0.018 * self.style.cell, random);
        jpeg(&camera.shoot(&view.rgb(), view.width, 3, random), view.width, 80, None)
    }
}

pub fn solution(puzzle: &Puzzle) -> Grid {
    let answer = Strategy::Auto.solver().solve(puzzle, Goal::FirstSolution, &Limits::default());
    answer.solution.expect("the puzzle has a solution")
}

/// The cells and the label of each cage of a killer or a KenKen.
fn cages(puzzle: &Puzzle) -> Vec<(&[Cell], Option<Label>)> {
    let sums =
        puzzle.cages().iter().map(|cage| (cage.cells(), cage.sum().map(|value| Label { value, operator: None })));
    let calcs = puzzle.constraints().iter().filter(|constraint| constraint.rule() == Rule::CALC).map(|cage| {
        let operator = Operator::ALL.iter().position(|&operator| Some(operator) == cage.operator());
        (cage.cells(), cage.value().map(|value| Label { value, operator }))
    });
    sums.chain(calcs).collect()
}

pub fn png(canvas: &Canvas) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&canvas.rgb()))
        .expect("the pixels fit the header");
    file
}
