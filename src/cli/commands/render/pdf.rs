//! The PDF as a medium.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sumoku::render::pdf::{self, Fonts};
use sumoku::render::{Collection, Design, FrontMatter, POINTS_PER_MILLIMETRE, Summary, alphabet};

use super::args::Args;
use super::medium::Medium;
use crate::cli::destination::Destination;
use crate::cli::input::Entry;
use crate::cli::messages;
use crate::cli::style::counted;

/// In a smaller cell there is no room for a pencil, and a sum is hard to read.
const SMALLEST_CELL_MILLIMETRES: f32 = 6.0;
const BOOK_GUTTER_MILLIMETRES: u8 = 6;
const LONGEST_FRONT_MATTER: u64 = 1 << 20;

pub struct Pdf<'a> {
    args: &'a Args,
    design: Design,
    fonts: Fonts,
}

impl<'a> Pdf<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let (fonts, pages) = (Fonts::load()?, &args.pages);
        fonts.ensure_drawable(args.title.as_deref().unwrap_or_default()).context("cannot draw the title")?;
        fonts.ensure_drawable(pages.author.as_deref().unwrap_or_default()).context("cannot draw the author")?;
        let gutter = pages.gutter.unwrap_or(if pages.book { BOOK_GUTTER_MILLIMETRES } else { 0 });
        let front_matter = match &pages.front {
            Some(path) => read_front_matter(path, &fonts).with_context(|| format!("cannot use {}", path.display()))?,
            None => FrontMatter::default(),
        };
        let design = Design {
            front_matter,
            keeps_order: pages.keep_order,
            title: args.title.clone(),
            author: pages.author.clone(),
            is_book: pages.book,
            paper: pages.paper,
            gutter: f32::from(gutter) * POINTS_PER_MILLIMETRE,
            per_page: pages.per_page,
            print: args.print(),
            first_page: pages.first_page.get() as usize,
            first_number: args.first_number.get() as usize,
        };
        Ok(Self { args, design, fonts })
    }
}

fn read_front_matter(path: &Path, fonts: &Fonts) -> Result<FrontMatter> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LONGEST_FRONT_MATTER + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LONGEST_FRONT_MATTER, "it is longer than the limit of 1 MiB");
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_damaged, "it is not plain text in UTF-8: save it as that");
    for (number, line) in (1..).zip(text.lines()) {
        fonts.ensure_drawable(line).with_context(|| format!("line {number}"))?;
    }
    Ok(FrontMatter::from_text(&text))
}

impl Medium for Pdf<'_> {
    fn admit(&self, entry: &Entry) -> Result<()> {
        if let Some(symbols) = &self.args.files.input.symbols {
            self.fonts.ensure_drawable(&alphabet(symbols, entry.puzzle().size())).context("cannot draw the symbols")?;
        }
        for (name, text) in self.args.texts_of(entry.puzzle()) {
            if let Err(cause) = self.fonts.ensure_drawable(text) {
                let advice = "An .svg takes any script, and --no-labels leaves out labels and authors.";
                bail!("{}: cannot draw the {name}: {cause}\n{advice}", entry.place);
            }
        }
        Ok(())
    }

    fn review(&self, size: usize) {
        let Some(side) = self.design.cell_millimetres(size, &self.fonts) else { return };
        if side < SMALLEST_CELL_MILLIMETRES {
            let advice = "try a lower --per-page or larger paper";
            let warning = format!("the cells of a {size}x{size} puzzle are only {side:.1} mm wide; {advice}");
            messages::warn(self.args.files.output.quiet, warning);
        }
    }

    fn write(
        &self,
        collection: &mut Collection,
        puzzles: &[Summary],
        number: usize,
        out: &mut Destination,
    ) -> Result<()> {
        let design = Design { first_number: number, ..self.design.clone() };
        let proof = pdf::write(&design, collection, puzzles.to_vec(), &self.fonts, &mut |bytes| out.write(bytes))?;
        if let Some(first) = proof.small_type.first().filter(|_| design.is_book) {
            let pages = counted(proof.small_type.len() as u64, "page has", "pages have");
            let advice = "try a lower --per-page or larger paper";
            let warning = format!("{pages} type below 7 pt, from page {first}, which a printer may refuse; {advice}");
            messages::warn(self.args.files.output.quiet, warning);
        }
        Ok(())
    }
}
