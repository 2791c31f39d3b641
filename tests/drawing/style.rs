//! The look of a printed puzzle. Lengths are in cells.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::canvas::{Colour, Position, Random, mix};
use super::typeface::Typeface;
use super::writing::{Labels, Lettering, NoteLayout, Notes, Numbering, Pen};

#[derive(Clone)]
pub struct Style<'a> {
    /// The side of a cell in pixels.
    pub cell: f32,
    pub margin: f32,
    pub paper: Colour,
    pub surround: Colour,
    /// The lines between cells, between regions, and round the grid.
    pub thin: Line,
    pub thick: Line,
    pub border: Line,
    pub cages: Outlines,
    pub labels: Labels<'a>,
    pub givens: Lettering<'a>,
    pub numbering: Numbering,
    /// How far the givens are from the centres of their cells.
    pub offset: Position,
    /// The colour of digits that a player has typed, and the pen of one who writes.
    pub entered: Colour,
    pub pen: Pen,
    pub notes: Notes<'a>,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub width: f32,
    pub colour: Colour,
}

#[derive(Clone)]
pub struct Outlines {
    pub line: Line,
    /// At 0 the dashes lie on the grid's lines.
    pub inset: f32,
    /// The lengths of dashes and gaps in turn.
    pub pattern: Vec<f32>,
    /// Whether an outline stops short of every side of a cell, as it does on many web pages.
    pub is_broken: bool,
}

impl<'a> Style<'a> {
    /// Dark ink on light paper, with everything else left to chance.
    pub fn random(cell: f32, typefaces: &'a [Typeface], random: &mut Random) -> Self {
        let mut paper = [0; 3].map(|_| random.random_range(232.0..255.0));
        let ink = mix([0.0; 3], [50.0, 70.0, 100.0], random.random());
        let mut line = |width: f32, faintest: f32| {
            let strength = random.random_range(faintest..1.3_f32).min(1.0);
            Line { width: width.max(0.8 / cell), colour: mix(paper, ink, strength) }
        };
        let [thin, thick, outline, pen] = [line(0.0, 0.12), line(0.0, 0.6), line(0.0, 0.35), line(0.0, 0.35)];
        let mut widened =
            |line: Line, from: f32, to: f32| Line { width: line.width.max(random.random_range(from..to)), ..line };
        let mut thin = widened(thin, 0.006, 0.036);
        let mut thick = widened(thick, thin.width * 1.5, thin.width * 1.5 + 0.05);
        let border = widened(thick, 0.02, 0.11);
        let (outline, pen) = (widened(outline, 0.01, 0.036), widened(pen, 0.015, 0.1));
        let mut cages = Outlines::random(outline, thick.width, random);
        let mut nearest = thick.width / 2.0;
        match random.random_range(0..16) {
            // Tiles, with gaps for lines.
            0 => (thin.colour, thick.colour, paper) = (paper, paper, mix(paper, ink, random.random_range(0.08..0.25))),
            // Dashes on the lines, which must be faint to let them show.
            1 => {
                thin.colour = mix(paper, thin.colour, 0.2);
                cages.line.width = cages.line.width.max(thick.width * random.random_range(0.7..1.3));
                (cages.inset, cages.pattern) =
                    (0.0, vec![random.random_range(0.06..0.14), random.random_range(0.05..0.1)]);
            }
            // Sums that stand on the lines.
            2 => nearest = -0.06,
            // Sums inside the outlines.
            3..=5 => nearest = cages.inset,
            _ => {}
        }

        let typeface = typefaces.choose(random).expect("a typeface");
        let mut lettering = |height: f32, faintest: f32| Lettering {
            typeface: if random.random_bool(0.7) { typeface } else { typefaces.choose(random).expect("a typeface") },
            height,
            stretch: random.random_range(0.85..1.12),
            slant: if random.random_bool(0.04) { 0.2 } else { 0.0 },
            tracking: random.random_range(-0.08..0.06),
            colour: mix(paper, ink, random.random_range(faintest..1.8_f32).min(1.0)),
        };
        let [mut sums, mut givens, mut notes] = [lettering(0.0, 0.5), lettering(0.0, 0.28), lettering(0.0, 0.3)];
        sums.height = random.random_range(0.11..0.3_f32).max(6.5 / cell);
        givens.height = random.random_range(0.28..0.55) + random.random_range(0.0..0.25);
        notes.height = random.random_range(0.09..0.3_f32).min(givens.height * 0.62).min(0.26);
        Self {
            cell,
            margin: 0.5,
            paper,
            surround: if random.random_bool(0.7) { paper } else { mix(paper, ink, random.random()) },
            thin,
            thick,
            border,
            cages,
            labels: Labels::random(sums, nearest, random),
            givens,
            numbering: Numbering::Numerals,
            offset: [random.random_range(-0.03..0.03), random.random_range(-0.04..0.07)],
            entered: [20.0, 100.0, 230.0],
            pen: Pen {
                width: pen.width,
                colour: pen.colour,
                height: random.random_range(0.4..0.8),
                slant: random.random_range(-0.1..0.3),
            },
            notes: Notes::random(notes, random),
        }
    }

    /// The same in light ink on dark paper.
    pub fn inverted(self) -> Self {
        self.recoloured(|colour| colour.map(|value| 255.0 - value))
    }

    /// The style within a cell that may have a shade. Its inks keep their contrast, as far as they can.
    pub fn on_shade(&self, shade: Option<Colour>) -> Self {
        let (paper, shade) = (self.paper, shade.unwrap_or(self.paper));
        let shaded =
            |ink: Colour| [0, 1, 2].map(|channel| (ink[channel] + shade[channel] - paper[channel]).clamp(0.0, 255.0));
        self.clone().recoloured(shaded)
    }

    fn recoloured(mut self, change: impl Fn(Colour) -> Colour) -> Self {
        for colour in [
            &mut self.paper,
            &mut self.surround,
            &mut self.thin.colour,
            &mut self.thick.colour,
            &mut self.border.colour,
            &mut self.cages.line.colour,
            &mut self.labels.lettering.colour,
            &mut self.givens.colour,
            &mut self.entered,
            &mut self.pen.colour,
            &mut self.notes.lettering.colour,
        ] {
            *colour = change(*colour);
        }
        self
    }
}

impl Outlines {
    fn random(line: Line, thickest: f32, random: &mut Random) -> Self {
        let nearest = (thickest + line.width) / 2.0 + 0.008;
        let inset = nearest + random.random_range(0.0..0.04) + random.random_range(0.0..0.11) * random.random::<f32>();
        let dash = if random.random_bool(0.35) { line.width } else { random.random_range(0.04..0.16) };
        let gap = if random.random_bool(0.15) { 0.0 } else { (dash * random.random_range(0.4..1.6_f32)).max(0.025) };
        Self { line, inset, pattern: vec![dash, gap], is_broken: random.random_bool(0.2) }
    }
}

impl<'a> Labels<'a> {
    /// In the top left corner, and no nearer to the cell's sides than `nearest`.
    fn random(lettering: Lettering<'a>, nearest: f32, random: &mut Random) -> Self {
        let inset = [nearest - 0.015, nearest]
            .map(|least| least + random.random_range(0.0..0.06) + random.random_range(0.0..0.07));
        let operators = ["+", "-–−", "××x×x*", "÷÷÷÷/:/"].map(|forms| {
            let forms: Vec<char> = forms.chars().filter(|&form| lettering.typeface.has(form)).collect();
            *forms.choose(random).expect("the font has each operator in some form")
        });
        Self {
            lettering,
            inset,
            is_far: [false; 2],
            clearance: random.random_bool(0.85).then(|| random.random_range(0.0..0.05)),
            alignment: if random.random_bool(0.15) { 0.4 } else { 0.0 },
            operators,
            gap: random.random_range(-0.4..0.4_f32).max(0.0),
        }
    }
}

impl<'a> Notes<'a> {
    fn random(lettering: Lettering<'a>, random: &mut Random) -> Self {
        let layout = match random.random_range(0..10) {
            0..4 => NoteLayout::Pattern,
            4..6 => NoteLayout::Packed(random.random_range(3..=5)),
            6..9 => NoteLayout::Run,
            _ => NoteLayout::Corners,
        };
        Self { lettering, layout, extent: random.random_range(0.7..0.99) }
    }
}
