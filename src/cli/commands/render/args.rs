//! The flags of `sumoku render`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use sumoku::Puzzle;
use sumoku::render::{Paper, PerPage, Print};

use crate::cli::flags::{FileFlags, one_of};
use crate::cli::position::ProgressFlag;

/// Draw puzzles as SVG, or a booklet or a book as PDF
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sumoku generate --count 12 | sumoku render --per-page 4 --answers -o sheets.pdf\n  \
                        sumoku render puzzles.jsonl --book --paper 6x9 --title \"Killers\" -o book.pdf"
)]
// clap turns an n in braces into a line break, so the help cannot show one.
#[command(mut_arg("path", |path| {
    path.required(true).help("NAME.pdf or NAME.svg. An n in curly braces gives a file for each puzzle")
}))]
pub struct Args {
    /// Add the solutions: at the back of a PDF, beside the puzzle in an SVG
    #[arg(long)]
    pub(super) answers: bool,
    /// The title of a book, or the heading of each page or picture
    #[arg(long, value_name = "TEXT")]
    pub(super) title: Option<String>,
    /// Leave out the puzzles' own labels and authors
    #[arg(long)]
    pub(super) no_labels: bool,
    /// Leave out the grades
    #[arg(long)]
    pub(super) no_grades: bool,
    /// Larger type, sums and answers
    #[arg(long)]
    large_print: bool,
    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) first_number: NonZeroU32,
    #[command(flatten)]
    pub(super) progress: ProgressFlag,
    #[command(flatten)]
    pub(super) pages: PageFlags,
    #[command(flatten)]
    pub(super) files: FileFlags,
}

// What only a PDF has.
#[derive(clap::Args)]
#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
pub(super) struct PageFlags {
    /// Puzzles on each page
    #[arg(long, value_name = "N", default_value = "1", value_parser = one_of(PerPage::ALL, PerPage::name))]
    #[arg(help_heading = "PDF")]
    pub per_page: PerPage,
    /// a4, a5, letter, or a trim size: 6x9 in inches, or 148x210mm
    #[arg(long, default_value = "a4", help_heading = "PDF")]
    pub paper: Paper,
    /// Add a title page, contents, rules, sections, a gutter and the answers
    #[arg(long, help_heading = "PDF")]
    pub book: bool,
    /// The name on the title page
    #[arg(long, value_name = "TEXT", requires = "book", help_heading = "PDF")]
    pub author: Option<String>,
    /// Your own front pages, as text: the copyright page, then parts that each start with "# Title"
    #[arg(long, value_name = "FILE", requires = "book", help_heading = "PDF")]
    pub front: Option<PathBuf>,
    /// Keep the puzzles in your order [default: from easy to hard]
    #[arg(long, requires = "book", help_heading = "PDF")]
    pub keep_order: bool,
    /// Millimetres added to the inner margin [default: 6 in a book, else 0]
    #[arg(long, value_name = "MM", value_parser = clap::value_parser!(u8).range(..=30), help_heading = "PDF")]
    pub gutter: Option<u8>,
    /// The number of the first page
    #[arg(long, value_name = "N", default_value = "1", help_heading = "PDF")]
    pub first_page: NonZeroU32,
}

impl Args {
    /// The texts that are drawn with a puzzle, each after its name.
    pub(super) fn texts_of<'p>(&self, puzzle: &'p Puzzle) -> impl Iterator<Item = (&'static str, &'p str)> {
        let heading = [("label", puzzle.label()), ("author", puzzle.author())];
        let texts = heading.into_iter().filter(|_| !self.no_labels).chain([("notes", puzzle.notes())]);
        texts.filter_map(|(name, text)| Some((name, text?)))
    }

    pub(super) fn print(&self) -> Print {
        if self.large_print { Print::Large } else { Print::Usual }
    }
}
