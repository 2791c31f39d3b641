//! What holds for every puzzle and for every text.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sumoku::format::{Format, ReadError, ReadOptions, Reader, Record, write};
use sumoku::{BlockShape, Cage, ClassicGrid, Geometry, Grid, MAX_CAGED_SIZE, MAX_SIZE, Puzzle};

use crate::common::seeded;
use crate::read;
use crate::samples::{FORMS, LINE, SOLUTION};

/// A well-formed puzzle of any geometry, with scattered cages. It need not have a solution.
fn random_puzzle(seed: u64) -> Puzzle {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let size = if random.random_bool(0.3) { 9 } else { random.random_range(1..=MAX_SIZE) };
    let latin = Geometry::latin(size).unwrap().with_diagonals(random.random_bool(0.2));
    let height = BlockShape::usual(size).filter(|_| random.random_bool(0.7)).map(|shape| shape.height);
    let height = height.unwrap_or_else(|| random.random_range(1..=size));
    let geometry = latin.with_blocks(BlockShape { height, width: size / height }).unwrap_or(latin);
    let [given, caged, summed] =
        [[0.0, 0.3, 1.0], [0.0, 0.5, 1.0], [1.0, 1.0, 0.7]].map(|shares| shares[random.random_range(0..3)]);
    let digit = |_| if random.random_bool(given) { random.random_range(1..=size as u8) } else { 0 };
    let givens = Grid::from_digits(geometry.cells().map(digit).collect()).unwrap();
    let mut groups: Vec<Vec<_>> = Vec::new();
    for cell in geometry.cells().filter(|_| size <= MAX_CAGED_SIZE) {
        let back = random.random_range(0..3);
        match groups.iter_mut().rev().nth(back).filter(|_| back > 0) {
            _ if !random.random_bool(caged) => {}
            Some(group) => group.push(cell),
            None => groups.push(vec![cell]),
        }
    }
    let cage = |cells| Cage::new(cells, random.random_bool(summed).then(|| random.random_range(1..140)));
    Puzzle::new(geometry, givens, groups.into_iter().map(cage).collect()).unwrap()
}

/// What docs/formats.md says that a format holds.
fn holds(format: Format, puzzle: &Puzzle) -> bool {
    let (size, geometry, cages) = (puzzle.size(), puzzle.geometry(), puzzle.cages());
    let has_usual_blocks = geometry.block_shape() == BlockShape::usual(size);
    match format {
        Format::Line => has_usual_blocks && cages.is_empty() && !geometry.has_diagonals() && (size == 4 || size > 5),
        Format::Ps => {
            let has_sums = cages.iter().all(|cage| cage.sum().is_some());
            has_usual_blocks && size == 9 && has_sums && puzzle.givens().filled().next().is_none()
        }
        Format::Iss => size <= 16 && (has_usual_blocks || geometry.block_shape().is_none()),
        Format::Fpuzzles => has_usual_blocks && (3..=16).contains(&size),
        Format::SudokuPad => (3..=16).contains(&size),
        _ => true,
    }
}

type Outcome = Result<(u64, Puzzle, usize), String>;

fn outcome(record: Result<Record, ReadError>) -> Outcome {
    record
        .map(|record| (record.line(), record.puzzle().clone().with_label(None), record.warnings().len()))
        .map_err(|error| error.to_string())
}

/// Every record, by the fast path wherever it takes one.
fn extracted(text: &str) -> Vec<Outcome> {
    let (mut reader, mut outcomes) = (Reader::new(text.as_bytes(), ReadOptions::default()), Vec::new());
    loop {
        let mut grids = Vec::new();
        if let Some(line) = reader.extract_classic(&mut grids, 3) {
            outcomes.extend((line..).zip(grids).map(|(line, grid)| Ok((line, grid.into(), 0))));
        } else if let Some(record) = reader.next() {
            outcomes.push(outcome(record));
        } else {
            return outcomes;
        }
    }
}

fn line_with_fields() -> impl Strategy<Value = String> {
    let other = LINE.replacen('.', "5", 1);
    let texts = [
        LINE,
        LINE,
        LINE,
        SOLUTION,
        &other,
        &LINE[1..],
        &".".repeat(256),
        "7",
        "title",
        "latin",
        "#",
        "jigsaw",
        "www.a/b=",
        "\"",
        "{",
        "",
    ];
    let field = (select(texts.map(String::from).to_vec()), select(&[",", ",", ",", ";", " ", ":", "\t", ""][..]));
    let fields = (prop::collection::vec(field, 0..4), select(texts.map(String::from).to_vec()));
    (fields, select(&["\n", "\r\n"][..])).prop_map(|((fields, last), ending)| {
        fields.into_iter().map(|(text, gap)| text + gap).collect::<String>() + &last + ending
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn what_is_written_reads_back(seeds: [u64; 2], label in "[a-z#:=,\"{é]( ?[!-~]){0,9}") {
        let puzzles = seeds.map(|seed| random_puzzle(seed).with_label(Some(label.clone())));
        for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
            let (mut text, mut written) = (String::new(), Vec::new());
            for puzzle in &puzzles {
                let own = write(puzzle, format);
                prop_assert_eq!(own.is_ok(), holds(format, puzzle), "{}: {:?}", format, puzzle);
                let Ok(own) = own else { continue };
                text += &(own + "\n");
                let has_label = !matches!(format, Format::Line | Format::Ps | Format::Iss);
                written.push(Ok(puzzle.clone().with_label(has_label.then(|| label.clone()))));
            }
            let puzzle = |record: Result<Record, ReadError>| record.map(Record::into_puzzle).map_err(|error| error.to_string());
            let found: Vec<_> = read(text.as_bytes()).into_iter().map(puzzle).collect();
            prop_assert!(found == written, "{}\n{:?}", text, found.iter().map(|found| found.as_ref().err()).collect::<Vec<_>>());
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_mutation_panics_and_every_error_can_be_shown(
        form: Index,
        edits in prop::collection::vec((any::<Index>(), 0..4usize, "[ -~\n\r\té…│]{0,2}|99999999999999999999"), 1..4),
        format in prop::option::weighted(0.2, select(Format::ALL)),
    ) {
        let mut bytes = form.get(&FORMS).0.clone().into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), inserted.bytes());
        }
        for error in Reader::new(&bytes[..], ReadOptions::default().with_format(format)).filter_map(Result::err) {
            prop_assert!(error.text().get(error.span()).is_some() && !error.cause().is_empty());
        }
    }

    #[test]
    fn extracting_gives_what_parsing_gives(
        header in select(&["", "puzzle,solution\n", "id,puzzle\n", "puzzle,rules\n", "a,b\n", "size: 9\n"][..]),
        lines in prop::collection::vec(line_with_fields(), 1..6),
    ) {
        let text = format!("{header}{LINE},{LINE}\n{}", lines.concat());
        prop_assert_eq!(extracted(&text), read(text.as_bytes()).into_iter().map(outcome).collect::<Vec<_>>());
    }
}

#[test]
fn usual_lines_take_the_fast_path() {
    let lines = [format!("{LINE}\r"), format!("{LINE},{SOLUTION}"), format!("id7 {LINE} 2.5 # note")];
    let files = lines.map(|line| format!("{line}\n").repeat(3));
    for text in files.into_iter().chain([format!("id,puzzle,solution\n{}", format!("1,{LINE},{SOLUTION}\n").repeat(3))])
    {
        let (mut reader, mut grids) = (Reader::new(text.as_bytes(), ReadOptions::default()), Vec::new());
        reader.next();
        reader.extract_classic(&mut grids, 9);
        assert_eq!(grids.iter().map(ClassicGrid::to_string).collect::<Vec<_>>(), [LINE; 2], "{text}");
    }
}
