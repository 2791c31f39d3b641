//! `sumoku render`.

mod args;
mod gather;
mod medium;
#[cfg(feature = "pdf")]
mod pdf;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};

pub use self::args::Args;
use self::gather::gather;
use self::medium::{Medium, NUMBER, Svg, is_numbered};
use crate::cli::destination::Destination;
use crate::cli::exit::Exit;
use crate::cli::input::{DamagedText, Entry, Puzzles};
use crate::cli::messages;
use crate::cli::position::Progress;

pub fn run(args: Args) -> Result<Exit> {
    let path = args.files.output.path.as_deref().context("name the file to write with -o")?;
    ensure!(!(args.pages.book && is_numbered(path)), "a book is one file: leave {NUMBER} out of its name");
    let medium = medium_of(path, &args)?;
    let first_number = args.first_number.get() as usize;
    let progress = args.progress.open(&args.files.input, &args.files.output)?;
    let mut puzzles = Puzzles::open(&args.files.input, &args.files.output, args.files.work.limits())?;
    // The first file is opened before the work, to learn at once if it cannot be written.
    let open = |number| Destination::open(Some(&numbered(path, number)));
    let mut first_file = Some(open(first_number)?);
    let played = OnceLock::new();
    let admit = |entry: &Entry| {
        played.get_or_init(|| entry.played().cloned());
        ensure!(progress.is_none() || entry.index == 0, "--progress is for one puzzle, but there are more");
        let texts: String = args.texts_of(entry.puzzle()).map(|(_, text)| text).collect();
        DamagedText::check(entry, &texts).with_context(|| entry.place.clone())?;
        medium.admit(entry)
    };
    let (mut collection, exit) = gather(&mut puzzles, &admit, &args)?;
    let reading = puzzles.finish();
    if reading != Exit::Success {
        messages::error(format_args!("{} was not written, since it would lack a puzzle", path.display()));
        return Ok(reading);
    }
    let summaries = collection.summaries().to_vec();
    let played = played.into_inner().flatten().filter(|_| summaries.len() == 1).map(Progress::Picture);
    if let Some((progress, only)) = progress.or(played).zip(summaries.first()) {
        collection.progress = Some(progress.position(&collection.figure(only)?.puzzle, &args.files.input.symbols())?);
    }
    medium.review(summaries.iter().map(|summary| summary.size).max().unwrap_or(1));
    let per_file = if is_numbered(path) { 1 } else { usize::MAX };
    for (number, puzzles) in (first_number..).zip(summaries.chunks(per_file)) {
        let mut file = first_file.take().map_or_else(|| open(number), Ok)?;
        medium.write(&mut collection, puzzles, number, &mut file)?;
        file.finish()?;
    }
    Ok(exit)
}

fn medium_of<'a>(path: &Path, args: &'a Args) -> Result<Box<dyn Medium + 'a>> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Box::new(Svg::new(args, path)?)),
        #[cfg(feature = "pdf")]
        Some("pdf") => Ok(Box::new(pdf::Pdf::new(args)?)),
        #[cfg(not(feature = "pdf"))]
        Some("pdf") => {
            bail!("this sumoku was built without its `pdf` feature: write an .svg, or install it again with that")
        }
        _ => bail!("cannot tell what to draw in {}: end its name with .pdf or .svg", path.display()),
    }
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    path.to_str().map_or_else(|| path.to_owned(), |name| name.replace(NUMBER, &number.to_string()).into())
}
