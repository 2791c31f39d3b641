//! The kinds of file that can be drawn, and what each of them can show.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use sumoku::render::{Collection, PerPage, Summary, svg};

use super::args::Args;
use crate::cli::destination::Destination;
use crate::cli::input::Entry;

/// In the name of the output, this stands for the number of a puzzle.
pub const NUMBER: &str = "{n}";

pub trait Medium: Sync {
    /// Refuses a puzzle that cannot be shown, before any time goes into solving it.
    fn admit(&self, entry: &Entry) -> Result<()>;

    /// Warns if puzzles of this size come out badly.
    fn review(&self, _size: usize) {}

    /// Writes one file. Its first puzzle has this number.
    fn write(
        &self,
        collection: &mut Collection,
        puzzles: &[Summary],
        number: usize,
        out: &mut Destination,
    ) -> Result<()>;
}

pub fn is_numbered(path: &Path) -> bool {
    path.to_str().is_some_and(|name| name.contains(NUMBER))
}

pub struct Svg<'a> {
    args: &'a Args,
    is_numbered: bool,
}

impl<'a> Svg<'a> {
    pub fn new(args: &'a Args, path: &Path) -> Result<Self> {
        ensure!(args.pages.per_page == PerPage::One, "an SVG holds one puzzle: --per-page needs a .pdf");
        ensure!(!args.pages.book, "an SVG holds one puzzle: --book needs a .pdf");
        Ok(Self { args, is_numbered: is_numbered(path) })
    }
}

impl Medium for Svg<'_> {
    fn admit(&self, entry: &Entry) -> Result<()> {
        if entry.index > 0 && !self.is_numbered {
            bail!(
                "an SVG holds one puzzle, but there are more: write a .pdf, or one file each with -o 'p{NUMBER}.svg'"
            );
        }
        Ok(())
    }

    fn write(&self, collection: &mut Collection, puzzles: &[Summary], _: usize, out: &mut Destination) -> Result<()> {
        let mut figure = collection.figure(&puzzles[0])?;
        if self.args.title.is_some() {
            figure.puzzle = figure.puzzle.with_label(self.args.title.clone());
        }
        out.write(svg::picture(&figure, self.args.print()))
    }
}
