//! What each network is asked about a specimen.

use rand::RngExt;

use crate::drawing::canvas::Random;
use crate::drawing::sheet::{Content, Square};
use crate::drawing::writing::{Letter, Numbering};
use crate::learner::{Example, Target};
use crate::specimen::{Blend, SIZE, Specimen};
use crate::vision::design::label::Placement;
use crate::vision::design::{digit, label, notes, wall};
use crate::vision::network::Network;
use crate::vision::plane::Polarity;
use crate::vision::point::{Frame, Point};

/// How one network is trained.
pub struct Lesson {
    pub name: &'static str,
    pub network: fn() -> Network,
    pub example: fn(&Specimen, &mut Random) -> Example,
    pub blend: Blend,
    pub batch: usize,
    pub steps: usize,
}

pub const LESSONS: [Lesson; 4] = [
    Lesson {
        name: "label",
        network: label::network,
        example: label_example,
        blend: Blend { caged: 0.95, kenken: 0.4, noted: 0.3, photos: 0.5, smallest_note: 0.0 },
        batch: 32,
        steps: 30_000,
    },
    Lesson {
        name: "digit",
        network: digit::network,
        example: digit_example,
        blend: Blend { caged: 0.3, kenken: 0.25, noted: 0.35, photos: 0.55, smallest_note: 0.0 },
        batch: 32,
        steps: 30_000,
    },
    Lesson {
        name: "wall",
        network: wall::network,
        example: wall_example,
        blend: Blend { caged: 0.75, kenken: 0.15, noted: 0.35, photos: 0.5, smallest_note: 0.0 },
        batch: 32,
        steps: 10_000,
    },
    Lesson {
        name: "notes",
        network: notes::network,
        example: notes_example,
        blend: Blend { caged: 0.35, kenken: 0.25, noted: 1.0, photos: 0.15, smallest_note: 6.0 },
        batch: 8,
        steps: 12_000,
    },
];

/// An error of up to `most`, and mostly less.
fn error(most: f32, random: &mut Random) -> f32 {
    most * (random.random::<f32>() - random.random::<f32>())
}

/// A cell as the reader might find it, up to `most` cells out of place.
fn found_cell(specimen: &Specimen, [x, y]: [usize; 2], most: f32, random: &mut Random) -> Frame {
    let cell = specimen.cell.part(x as f32 + error(most, random), y as f32 + error(most, random), 1.0, 1.0);
    let [right, down] = [cell.right, cell.down]
        .map(|side| side + Point::new(error(most / 2.0, random), error(most / 2.0, random)) * side.length());
    Frame { right, down, ..cell }
}

fn any_cell(specimen: &Specimen, random: &mut Random) -> ([usize; 2], Square) {
    let index = random.random_range(0..SIZE * SIZE);
    ([index % SIZE, index / SIZE], specimen.sheet.cells[index])
}

fn digit_example(specimen: &Specimen, random: &mut Random) -> Example {
    let ([x, y], square) = any_cell(specimen, random);
    let mut cell = found_cell(specimen, [x, y], 0.13, random);
    let mut targets = vec![Target::Flag(digit::MARKED, specimen.marked.contains(&[x as f32 + 0.5, y as f32 + 0.5]))];
    match square.content {
        // Turned print must not pass for print, so that the reader can tell which way is up.
        Content::Given(2..=5 | 7) if random.random_bool(0.06) => {
            for _ in 0..random.random_range(1..4) {
                cell = Frame { origin: cell.at(1.0, 0.0), right: cell.down, down: cell.right * -1.0 };
            }
            targets.push(Target::Flag(digit::HANDWRITTEN, true));
        }
        Content::Given(value) | Content::Entered(value) | Content::Handwritten(value) => {
            targets.push(Target::Class(digit::VALUE, digit_class(value, specimen.style.numbering)));
            targets.push(Target::Flag(digit::HANDWRITTEN, square.content == Content::Handwritten(value)));
        }
        Content::Empty | Content::Notes(_) | Content::Scribbles(_) | Content::ShowingThrough(_) => {
            targets.push(Target::Class(digit::VALUE, 0))
        }
    }
    Example { input: digit::input(&specimen.pyramid, cell, Polarity::Dark), targets }
}

fn digit_class(value: u8, numbering: Numbering) -> usize {
    match (usize::from(value), numbering) {
        (value @ ..10, _) | (value, Numbering::Numerals) => value,
        (16, Numbering::Hexadecimal) => digit::ZERO,
        (value, _) => digit::LETTER_A + value - 10,
    }
}

fn label_example(specimen: &Specimen, random: &mut Random) -> Example {
    // Cells with labels have more to teach, so they get a second chance.
    let first = any_cell(specimen, random);
    let (position, square) = if first.1.label.is_some() { first } else { any_cell(specimen, random) };
    let cell = found_cell(specimen, position, 0.02, random);
    let labels = specimen.style.labels;
    let letters = square.label.map_or(Vec::new(), |label| labels.letters(label));
    let digits = letters.iter().filter(|letter| letter.symbol.is_ascii_digit()).count();
    // The window starts at the label, or further on at one of its digits.
    let start = if digits > 1 && random.random_bool(0.45) { random.random_range(0..digits) } else { 0 };
    let [left, top] = labels.corner();
    let left = if start == 0 { left } else { letters[start].left };
    let truth = Placement { left, top, height: labels.lettering.height };
    let expected = match start == 0 && random.random_bool(0.15) {
        true => Placement::usual(labels.is_far),
        false => truth.shifted([if start == 0 { 0.35 } else { 0.25 }, 0.35, 0.2].map(|most| error(most, random))),
    };

    let mut targets = Vec::new();
    if start == 0 {
        targets.push(Target::Flag(label::PRESENT, square.label.is_some()));
    }
    if let Some(written) = square.label {
        let digit = |index: usize| letters[index].symbol as usize - usize::from(b'0');
        let ending = written.operator.map_or(label::END, |operator| label::OPERATORS.start + operator);
        let second = if start + 1 < digits { digit(start + 1) } else { ending };
        targets.extend([Target::Class(label::FIRST, digit(start)), Target::Class(label::SECOND, second)]);
        let in_heights = |length: f32| length / expected.height;
        let shift = [in_heights(left - expected.left), in_heights(top - expected.top), in_heights(truth.height).ln()];
        targets.extend(label::SHIFT.zip(shift).map(|(output, shift)| Target::Value(output, shift)));
        if start + 1 < digits {
            targets.push(Target::Value(label::ADVANCE, in_heights(letters[start + 1].left - expected.left)));
        }
    }
    Example { input: label::input(&specimen.pyramid, cell, expected, Polarity::Dark), targets }
}

fn notes_example(specimen: &Specimen, random: &mut Random) -> Example {
    let has_notes = |square: Square| matches!(square.content, Content::Notes(_) | Content::Scribbles(_));
    // A cell with a large digit is never shown to this network.
    let mut cells = std::iter::repeat_with(|| any_cell(specimen, random)).take(4 * SIZE * SIZE);
    let found = cells.find(|&(_, square)| has_notes(square) || square.content == Content::Empty);
    let ([x, y], square) = found.unwrap_or(([0; 2], specimen.sheet.cells[0]));
    let offset = [0; 2].map(|_| error(0.05, random));
    let cell = specimen.cell.part(x as f32 + offset[0], y as f32 + offset[1], 1.0, 1.0);
    let marks = square.notes(&specimen.style);
    let label = square.label.map_or(Vec::new(), |label| specimen.style.labels.letters(label));

    let mut targets = Vec::new();
    for index in 0..notes::SPOTS * notes::SPOTS {
        // In spacings. A mark beyond the outermost spots belongs to the nearest.
        let distance = |letter: &Letter| {
            let (spot, centre, outermost) = (notes::spot(index), letter.centre(), notes::spot(0)[0]);
            let apart = |axis: usize| (centre[axis] - offset[axis]).clamp(outermost, 1.0 - outermost) - spot[axis];
            apart(0).abs().max(apart(1).abs()) / notes::SPACING
        };
        let nearest = marks.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        // Spots that are neither on a mark nor clear of it are not judged, and nor are those on a label.
        let class = match nearest.map(|mark| (distance(mark), mark.symbol)) {
            Some((..0.6, _)) if matches!(square.content, Content::Scribbles(_)) => notes::SCRIBBLE,
            Some((..0.6, symbol)) => symbol as usize - usize::from(b'0'),
            Some((..0.9, _)) => continue,
            _ if label.iter().any(|letter| distance(letter) < 1.0) => continue,
            _ => 0,
        };
        let first = index * notes::OUTPUTS;
        targets.push(Target::Class(first + notes::VALUE.start..first + notes::VALUE.end, class));
    }
    Example { input: notes::input(&specimen.pyramid, cell, Polarity::Dark), targets }
}

fn wall_example(specimen: &Specimen, random: &mut Random) -> Example {
    let (across, along, is_top) = (random.random_range(1..SIZE), random.random_range(0..SIZE), random.random());
    let [before, after] = [across - 1, across].map(|across| if is_top { [along, across] } else { [across, along] });
    let cell = found_cell(specimen, after, 0.06, random);
    let outline_at = |cell: [usize; 2]| {
        specimen.sheet.cage_at(cell.map(|place| place as i32)).filter(|_| specimen.sheet.is_outlined)
    };
    let cages = [before, after].map(outline_at);
    let middle = [0, 1].map(|axis| (before[axis] + after[axis] + 1) as f32 / 2.0);
    let mut targets = vec![Target::Flag(wall::MARKED, specimen.marked.contains(&middle))];
    targets
        .extend([0, 1].map(|side| Target::Flag(wall::OUTLINED[side], cages[side].is_some() && cages[0] != cages[1])));
    Example {
        input: wall::input(&specimen.pyramid, if is_top { cell.transposed() } else { cell }, Polarity::Dark),
        targets,
    }
}
