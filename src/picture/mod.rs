//! Reading a puzzle from a screenshot or a photo.
//!
//! [`decode`] gives the pixels, [`grid`] finds the cells, [`look`] gathers [`evidence`] on each cell and edge with the
//! networks of [`vision`], and [`proof`] lets the solver choose among the readings.

mod decode;
mod evidence;
mod failure;
mod grid;
mod image;
mod look;
mod proof;
mod vision;

use crate::format::{ParseError, RawPuzzle, ReadError, ReadOptions, Record, Settings, SourceText};
use crate::{Limits, PuzzleKind};
use failure::{Failure, check_time};
use proof::Verdict;
use vision::plane::{Plane, Pyramid};

/// The sides of a cell, in pixels, below which its size is blamed for a grid that cannot be read.
const SMALL_CELL: f32 = 20.0;
const SMALL_CAGED_CELL: f32 = 40.0;

pub(crate) fn read(bytes: &[u8], options: &ReadOptions, limits: &Limits) -> Result<Record, ReadError> {
    let settings = &options.settings;
    let Verdict { puzzle, player_digits, unapplied, doubts, warnings, .. } =
        verdict(bytes, settings, &limits.started()).map_err(|failure| {
            let error = ParseError::new(&failure);
            failure.help().into_iter().fold(error, ParseError::help).on_line(1)
        })?;
    let block = puzzle.geometry().block_shape();
    let raw = RawPuzzle {
        rules: block.is_none().then_some(PuzzleKind::Latin),
        block,
        cages: puzzle.cages().to_vec(),
        unapplied,
        doubts,
        warnings,
        ..RawPuzzle::from_givens(puzzle.givens().clone())
    };
    Ok(Record { player_digits: Some(Box::new(player_digits)), ..raw.finish(settings, &SourceText::whole(""))? })
}

fn verdict(bytes: &[u8], settings: &Settings, limits: &Limits) -> Result<Verdict, Failure> {
    let image = decode::decode(bytes, limits)?;
    let pyramid = Pyramid::new(Plane::from_rgb(image.width, image.height, &image.rgb));
    let grid::Found { lattice, has_rival } = grid::find(&pyramid, limits)?;
    let evidence = look::survey(&image, &pyramid, &lattice, limits)?;
    if evidence.has_digits_beyond_size() {
        return Err(Failure::NotSquare);
    }
    let mut verdict = Verdict::new(&evidence, settings, limits);
    check_time(limits)?;
    if has_rival {
        verdict.doubts.push("the picture shows several grids of one size, so crop it to the one that you mean".into());
    }
    let (puzzle, side) = (&verdict.puzzle, lattice.cell_side());
    let is_small = side < if puzzle.cages().is_empty() { SMALL_CELL } else { SMALL_CAGED_CELL };
    match verdict.unclear.take() {
        // The signs of another rule are a likelier cause than blur.
        Some(cells) if settings.takes_partial || !verdict.unapplied.is_empty() => {
            verdict.doubts.push(format!("the picture is unclear at {cells}"));
            Ok(verdict)
        }
        Some(cells) if is_small => Err(Failure::TooSmall { pixels: side as u32, cells }),
        Some(cells) => Err(Failure::Unclear { cells }),
        None if !settings.takes_partial && puzzle.cages().is_empty() && puzzle.givens().is_empty() => {
            Err(Failure::Empty)
        }
        None => Ok(verdict),
    }
}
