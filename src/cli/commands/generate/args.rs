//! The flags of `generate`, and the request that they make.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use sumoku::format::Symbols;
use sumoku::generate::{Request, Symmetry};
use sumoku::logic::{Band, Technique};
use sumoku::{BlockShape, Geometry, Grid, Operator, Puzzle, PuzzleKind};

use crate::cli::exit::Exit;
use crate::cli::flags::{InputFlags, OutputFlags, OutputFormat, SeedFlag, WorkFlags};
use crate::cli::flags::{ensure_blocks_apply, one_of, parse_block, parse_count, rules_parser};
use crate::cli::input::Puzzles;

const USUAL_SIZE: usize = 9;

/// Under another name, clap does not take a `Vec` for a repeated flag.
type Operators = Vec<Operator>;

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku generate --difficulty hard --count 12 -o killers.jsonl")]
pub struct Args {
    /// The kind of puzzle [default: killer; sudoku with --minimal; latin with --fill; calcudoku with --operators]
    #[arg(long, value_parser = rules_parser(), ignore_case = true)]
    rules: Option<PuzzleKind>,
    /// The cells in a row [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_count)]
    pub(super) count: u64,
    #[command(flatten)]
    pub(super) seed: SeedFlag,
    /// The band that `sumoku grade` gives them [default: any]
    #[arg(long, value_name = "BAND", value_parser = one_of(Band::ALL, Band::name), ignore_case = true)]
    #[arg(help_heading = "Difficulty")]
    difficulty: Option<Band>,
    /// The ratings that `sumoku grade` may give them, as 4..5, 7.. or 3.2
    #[arg(long, value_name = "RANGE", value_parser = parse_rating, help_heading = "Difficulty")]
    rating: Option<RangeInclusive<f64>>,
    /// They need this technique and nothing harder, as x-wing or killer-pair
    #[arg(long, value_name = "NAME", value_parser = parse_technique, help_heading = "Difficulty")]
    technique: Option<Technique>,
    /// The height and width of the blocks, as 3x2
    #[arg(long, value_name = "HxW", value_parser = parse_block, help_heading = "Shape")]
    block: Option<BlockShape>,
    /// Random regions take the place of the blocks
    #[arg(long, conflicts_with_all = ["block", "layout", "solution"], help_heading = "Shape")]
    jigsaw: bool,
    /// Both diagonals hold every digit once
    #[arg(long, help_heading = "Shape")]
    diagonal: bool,
    /// The symmetry of the givens or the cages [default: rotate180 for a killer, else none]
    #[arg(long, value_parser = one_of(Symmetry::ALL, Symmetry::name), ignore_case = true)]
    #[arg(help_heading = "Shape")]
    symmetry: Option<Symmetry>,
    /// The fewest cells in a cage [default: 2 with a symmetry, where that can be found; else a few may have one]
    #[arg(long, value_name = "CELLS", help_heading = "Shape")]
    min_cage: Option<usize>,
    /// The most cells in a cage [default: 5, or 7 for expert and extreme; in calcudoku 4 or 5]
    #[arg(long, value_name = "CELLS", help_heading = "Shape")]
    max_cage: Option<usize>,
    /// The operators of a calcudoku, as + or x/ [default: +-x/]
    #[arg(long, value_name = "SIGNS", value_parser = parse_operators, allow_hyphen_values = true, help_heading = "Shape")]
    operators: Option<Operators>,
    /// Keep this puzzle's cages and rules, and find new sums
    #[arg(long, value_name = "FILE", help_heading = "Shape")]
    layout: Option<PathBuf>,
    /// Give the puzzles this solution: a full grid, pasted or in a file
    #[arg(long, value_name = "GRID", help_heading = "Shape")]
    solution: Option<PathBuf>,
    /// Leave no given that the puzzle can do without
    #[arg(long, help_heading = "Shape")]
    minimal: bool,
    /// Give this share of a random full grid, as 25%; it may have many solutions
    #[arg(long, value_name = "SHARE", value_parser = parse_share, help_heading = "Shape")]
    pub(super) fill: Option<f64>,
    /// How to write the puzzles [default: grid on a terminal, else line]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    pub(super) format: Option<OutputFormat>,
    /// The alphabet of the digits, as 0123456789ABCDEF
    #[arg(long, value_name = "ALPHABET", help_heading = "Output")]
    symbols: Option<Symbols>,
    #[command(flatten)]
    pub(super) output: OutputFlags,
    #[command(flatten)]
    pub(super) work: WorkFlags,
}

impl Args {
    fn rules(&self) -> Option<PuzzleKind> {
        self.rules.or(self.operators.as_ref().map(|_| PuzzleKind::KenKen))
    }

    pub(super) fn request(&self) -> Result<Request> {
        ensure_blocks_apply(self.rules(), self.block)?;
        let is_calcudoku = self.rules() == Some(PuzzleKind::KenKen);
        ensure!(self.operators.is_none() || is_calcudoku, "--operators needs the rules calcudoku");
        ensure!(
            !self.jigsaw || self.rules().is_none_or(PuzzleKind::has_blocks),
            "--jigsaw needs the rules sudoku or killer"
        );
        let solution = self.solution.as_deref().map(|path| self.read("--solution", path)).transpose()?;
        let layout = match &self.layout {
            Some(path) => self.read("--layout", path)?,
            None => self.empty_grid(solution.as_ref())?,
        };
        if let Some(symbols) = &self.symbols {
            // Reading refuses an alphabet that is too short, where writing would pass over it.
            symbols.read(&symbols.write(layout.givens())).map_err(|error| anyhow!("--symbols: {}", error.cause()))?;
        }
        let usual = if self.minimal || self.fill.is_some() { PuzzleKind::Sudoku } else { PuzzleKind::Killer };
        let clues = self.rules().or(Some(layout.kind()).filter(|&own| own == PuzzleKind::KenKen)).unwrap_or(usual);
        let mut request =
            Request::for_layout(layout).with_clues_of(clues).with_jigsaw(self.jigsaw).with_minimal(self.minimal);
        request = self.difficulty.into_iter().fold(request, Request::with_band);
        request = self.rating.clone().into_iter().fold(request, Request::with_rating);
        request = self.technique.into_iter().fold(request, Request::with_technique);
        request = self.symmetry.into_iter().fold(request, Request::with_symmetry);
        request = self.operators.as_deref().into_iter().fold(request, Request::with_operators);
        request = self.min_cage.into_iter().fold(request, Request::with_min_cage);
        request = self.max_cage.into_iter().fold(request, Request::with_max_cage);
        request = self.fill.into_iter().fold(request, Request::with_fill);
        request = solution.map(|full| full.givens().clone()).into_iter().fold(request, Request::with_solution);
        request.validate()?;
        Ok(request)
    }

    /// How a layout or a solution is read.
    pub(super) fn input(&self) -> InputFlags {
        let Self { block, diagonal, .. } = *self;
        InputFlags { rules: self.rules(), block, diagonal, symbols: self.symbols.clone(), ..InputFlags::default() }
    }

    /// The ways to ask for less.
    pub(super) fn remedies(&self) -> String {
        let remedies = [
            (self.difficulty.is_some(), "another --difficulty"),
            (self.rating.is_some(), "a wider --rating"),
            (self.technique.is_some(), "another --technique"),
            (self.min_cage.is_some(), "a smaller --min-cage"),
            (self.max_cage.is_some(), "a larger --max-cage"),
            (self.symmetry.is_some_and(|symmetry| symmetry != Symmetry::None), "no --symmetry"),
            (self.operators.is_some(), "more --operators"),
            (self.minimal, "no --minimal"),
            (self.diagonal, "no --diagonal"),
            (self.solution.is_some(), "another --solution"),
            (self.layout.is_some(), "a --layout with more and smaller cages"),
            (self.layout.is_none() && self.solution.is_none(), "another --size"),
        ];
        remedies.iter().filter(|(applies, _)| *applies).map(|&(_, remedy)| remedy).join(", or ")
    }

    fn empty_grid(&self, solution: Option<&Puzzle>) -> Result<Puzzle> {
        if let Some(solution) = solution {
            return Ok(solution.with_givens(Grid::empty(solution.geometry()))?);
        }
        let block_size = self.block.map(|block| block.height.saturating_mul(block.width));
        let size = self.size.or(block_size).unwrap_or(USUAL_SIZE);
        let suits_blocks = self.block.is_some() || (self.fill.is_none() && BlockShape::usual(size).is_some());
        let geometry = match (!self.jigsaw && self.rules().map_or(suits_blocks, PuzzleKind::has_blocks), self.block) {
            (true, Some(block)) => Geometry::latin(size)?.with_blocks(block)?,
            (true, None) => Geometry::sudoku(size)?,
            (false, _) => Geometry::latin(size)?,
        };
        Ok(Puzzle::new(geometry.with_diagonals(self.diagonal), Grid::empty(geometry), Vec::new())?)
    }

    /// The one puzzle that a flag names.
    fn read(&self, flag: &str, path: &Path) -> Result<Puzzle> {
        let input = InputFlags { inputs: vec![path.into()], has_optional_sums: true, ..self.input() };
        let mut puzzles = Puzzles::open(&input, &self.output, self.work.limits())?;
        let (first, second) = (puzzles.next(), puzzles.next());
        ensure!(second.is_none(), "{flag} holds several puzzles: give only one");
        let (Some(entry), Exit::Success) = (first, puzzles.finish()) else { bail!("{flag} cannot be read") };
        let size = entry.puzzle().size();
        ensure!(self.size.is_none_or(|asked| asked == size), "{flag} is {size}x{size}, which --size contradicts");
        Ok(entry.into_puzzle())
    }
}

fn parse_rating(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let (lowest, highest) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let bound = |text: &str, open: f64| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = bound(lowest, 0.0).zip(bound(highest, f64::MAX)).map(|(lowest, highest)| lowest..=highest);
    range.filter(|range| !range.is_empty()).ok_or("write the lowest and the highest rating, as 4..5")
}

/// Spaces, hyphens and letter case do not matter.
fn parse_technique(text: &str) -> Result<Technique, String> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let technique = Technique::ALL.iter().copied().find(|technique| letters(technique.name()) == letters(text));
    technique.ok_or_else(|| format!("the techniques are {}", Technique::ALL.iter().join(", ")))
}

fn parse_operators(text: &str) -> Result<Operators, &'static str> {
    let signs = text.chars().filter(|&sign| sign != ',' && sign != ' ');
    let operators: Option<Operators> = signs.map(|sign| Operator::from_name(&sign.to_string())).collect();
    operators.ok_or("write some of + - x /, as +- or x/")
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    let share = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.trim().parse(),
    };
    share.ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("write a share from 0% to 100%, as 25% or 0.25")
}
