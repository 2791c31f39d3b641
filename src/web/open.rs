//! The ways to a puzzle: a file or a text, the generator, or an empty grid.

use serde::{Deserialize, Serialize};

use super::wire::{Draft, Fault, Result, read_game, sentence};
use crate::format::{ReadOptions, Reader, Record};
use crate::game::{SOLVER_TIMEOUT, save};
use crate::generate::Request;
use crate::load::{LoadError, Loader};
use crate::logic::Band;
use crate::render::capitalized;
use crate::{BlockShape, Geometry, Grid, Limits, Puzzle, PuzzleKind};

/// The sizes on offer. A larger grid cannot be read on a phone, and one with cages is slow to make.
const SIZES: [usize; 8] = [4, 5, 6, 7, 8, 9, 12, 16];
const LARGEST_WITH_CAGES: usize = 9;

#[derive(Serialize)]
#[serde(tag = "opened", rename_all = "lowercase")]
pub enum Opened {
    Game {
        save: String,
    },
    /// It is for the picture reader.
    Picture,
    Puzzle {
        draft: Draft,
        warnings: Vec<String>,
        has_more: bool,
    },
}

/// Opens the record with this number, from 0. What the gate refuses opens as it was read, with a warning that says why.
pub fn open(file: &[u8], number: usize) -> Result<Opened> {
    let text = encoding_rs::UTF_8.decode(file).0;
    if save::is_save(text.as_bytes()) && text.contains("\"moves\"") {
        read_game(&text)?;
        return Ok(Opened::Game { save: text.into_owned() });
    }
    let strict = ReadOptions::default();
    if Reader::new(file, strict.clone()).next_frame().is_some_and(|frame| frame.is_picture()) {
        return Ok(Opened::Picture);
    }
    let (record, warnings) = match admit(file, number, strict.clone()) {
        Ok(record) => {
            let warnings = record.warnings().iter().map(|warning| sentence(warning)).collect();
            (record, warnings)
        }
        Err(refusal) => match admit(file, number, strict.clone().with_partial(true).with_optional_sums(true)) {
            Ok(record) => (record, vec![refusal.0]),
            Err(_) => return Err(refusal),
        },
    };
    let has_more = Reader::new(file, strict).nth(number + 1).is_some();
    Ok(Opened::Puzzle { draft: Draft::of(record.puzzle(), record.position())?, warnings, has_more })
}

fn admit(file: &[u8], number: usize, options: ReadOptions) -> Result<Record> {
    let mut loader = Loader::new(&options);
    let Some(read) = Reader::new(file, options).nth(number) else {
        return Err(Fault(
            "No puzzle was found in that. Give a picture, a puzzle's text or link, or a saved game.".into(),
        ));
    };
    let limits = Limits::default().with_timeout(SOLVER_TIMEOUT);
    let admitted =
        read.map_err(LoadError::from).and_then(|mut record| loader.admit(&mut record, &limits).map(|_| record));
    admitted.map_err(|error| match error {
        LoadError::Invalid(error) if error.line() > 1 => {
            Fault::with_help(&format!("line {}: {}", error.line(), error.cause()), error.help())
        }
        LoadError::Invalid(error) => Fault::with_help(error.cause(), error.help()),
        other => other.into(),
    })
}

#[derive(Serialize)]
pub struct Catalogue {
    kinds: Vec<KindOffer>,
    bands: &'static [Band],
}

#[derive(Serialize)]
struct KindOffer {
    name: &'static str,
    title: String,
    sizes: Vec<usize>,
}

/// The puzzles that can be ordered.
pub fn catalogue() -> Catalogue {
    let offer = |&kind: &PuzzleKind| {
        let has_room = |size: usize| !kind.has_cages() || size <= LARGEST_WITH_CAGES;
        let has_shape = |size: usize| !kind.has_blocks() || BlockShape::usual(size).is_some();
        let sizes = SIZES.into_iter().filter(|&size| has_room(size) && has_shape(size)).collect();
        KindOffer { name: kind.name(), title: capitalized(kind.printed_name()), sizes }
    };
    Catalogue { kinds: PuzzleKind::ALL.iter().map(offer).collect(), bands: Band::ALL }
}

#[derive(Deserialize)]
pub struct Order {
    kind: String,
    size: usize,
    band: String,
    seed: u64,
}

pub fn generate(Order { kind, size, band, seed }: &Order) -> Result<Draft> {
    let Some((kind, band)) = PuzzleKind::from_name(kind).zip(Band::from_name(band)) else {
        return Err(Fault("Choose a kind and a difficulty.".into()));
    };
    let puzzle = Request::for_kind(kind, *size)?.with_band(band).generate(*seed, 0, &Limits::default());
    let puzzle =
        puzzle.map_err(|cause| Fault::with_help(&cause.to_string(), Some("try another size or difficulty")))?;
    Draft::of(&puzzle.with_label(Some(format!("{}, no. {seed}", capitalized(band.name())))), None)
}

/// An empty grid, with blocks if its size has any.
pub fn blank(size: usize) -> Result<Draft> {
    let geometry = Geometry::sudoku(size).or_else(|_| Geometry::latin(size))?;
    Draft::of(&Puzzle::new(geometry, Grid::empty(geometry), Vec::new())?, None)
}
