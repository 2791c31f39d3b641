//! A puzzle as a format states it, before the options are applied and it is validated.

use super::error::{Fault, Spot, a_grid, excerpt};
use super::source::Passage;
use super::{Columns, ReadError, ReadOptions, Record};
use crate::{BlockShape, Cage, Cell, Geometry, GeometryError, Grid, Puzzle, PuzzleError, Rules};

/// Parts of the names that other programs give to rules that sumoku lacks.
const VARIANTS: &[&str] = &[
    "thermo",
    "arrow",
    "jigsaw",
    "region",
    "knight",
    "antiking",
    "anti-king",
    "kropki",
    "sandwich",
    "renban",
    "whisper",
    "palindrome",
    "consecutive",
    "disjoint",
    "windoku",
    "littlekiller",
    "inequalit",
];

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub(super) size: usize,
    pub(super) rules: Option<Rules>,
    pub(super) block: Option<BlockShape>,
    pub(super) diagonal: bool,
    pub(super) givens: Option<Grid>,
    pub(super) cages: Vec<Cage>,
    /// Where each mention of a caged cell stands, for marking the one at fault.
    pub(super) mentions: Vec<(Cell, Spot)>,
    pub(super) label: Option<String>,
    pub(super) solution: Option<Result<Grid, Fault>>,
    pub(super) columns: Columns,
    pub(super) warnings: Vec<String>,
    /// Whether the format's silence on blocks leaves them open, as SumoKuBot's does.
    pub(super) may_lack_blocks: bool,
}

impl Draft {
    /// An empty puzzle, if the size is within the limits.
    pub(super) fn new(size: usize) -> Result<Self, Fault> {
        Geometry::latin(size).map_err(Fault::new)?;
        Ok(Self { size, ..Self::default() })
    }

    pub(super) fn from_givens(givens: Grid) -> Self {
        Self { size: givens.size(), givens: Some(givens), ..Self::default() }
    }

    /// Adds a cage whose cells are each named by a piece of the text.
    pub(super) fn add_cage(&mut self, cells: &[(Cell, &str)], sum: Option<u32>) {
        self.mentions.extend(cells.iter().map(|&(cell, piece)| (cell, Spot::of(piece))));
        self.cages.push(Cage::new(cells.iter().map(|&(cell, _)| cell), sum));
    }

    /// Adds a cage for each group of cells, where `groups` names the group of every cell in reading order.
    pub(super) fn add_groups<G: PartialEq>(&mut self, groups: &[Option<G>], sum: impl Fn(&G) -> Option<u32>) {
        let size = self.size;
        for (first, group) in groups.iter().enumerate().filter(|&(index, group)| !groups[..index].contains(group)) {
            let Some(name) = group else { continue };
            let members = (first..groups.len()).filter(|&index| groups[index] == *group);
            self.cages.push(Cage::new(members.map(|index| Cell::new(index / size, index % size)), sum(name)));
        }
    }

    pub(super) fn finish(self, options: &ReadOptions, passage: &Passage) -> Result<Record, ReadError> {
        let geometry = self.geometry(options);
        let is_unstated = options.rules.or(self.rules).is_none() && options.block.or(self.block).is_none();
        let puzzle = geometry.map_err(Fault::new).and_then(|geometry| {
            let givens = self.givens.unwrap_or_else(|| Grid::empty(geometry));
            Puzzle::new(geometry, givens, self.cages).map_err(|error| explain(&error, &self.mentions, self.size))
        });
        match puzzle {
            Err(fault) => Err(fault.within(passage).with_columns(self.columns)),
            Ok(puzzle) => Ok(Record {
                has_unstated_rules: self.may_lack_blocks && is_unstated && puzzle.rules() == Rules::Killer,
                puzzle: puzzle.with_label(self.label.filter(|label| !label.is_empty())),
                line: passage.line,
                solution: self.solution.map(|solution| solution.map_err(|fault| fault.within(passage))),
                columns: self.columns,
                warnings: self.warnings,
            }),
        }
    }

    fn geometry(&self, options: &ReadOptions) -> Result<Geometry, GeometryError> {
        let latin = Geometry::latin(self.size)?.with_diagonals(self.diagonal || options.diagonal);
        let block = options.block.or(self.block).or(BlockShape::usual(self.size));
        let stated = options.rules.map(Rules::has_blocks).or(options.block.map(|_| true));
        if stated.or(self.rules.map(Rules::has_blocks)).unwrap_or(block.is_some()) {
            latin.with_blocks(block.ok_or(GeometryError::NoBlockShape { size: self.size })?)
        } else {
            Ok(latin)
        }
    }
}

fn explain(error: &PuzzleError, mentions: &[(Cell, Spot)], size: usize) -> Fault {
    let mention = |cell, nth| mentions.iter().filter(|&&(other, _)| other == cell).map(|&(_, spot)| spot).nth(nth);
    let fault = Fault::new(error);
    match *error {
        PuzzleError::OffGrid { cell, .. } => {
            fault.help(format!("{} runs from r1c1 to r{size}c{size}", a_grid(size))).at_spot(mention(cell, 0))
        }
        PuzzleError::RepeatedCell { cell, .. } => fault.help("list each cell once").at_spot(mention(cell, 1)),
        PuzzleError::Overlap { cell, cages: [first, second] } => fault
            .help(format!("cages {} and {} both list it, and cages may not overlap", first + 1, second + 1))
            .at_spot(mention(cell, 1)),
        _ => fault,
    }
}

/// The rule set of that name.
pub(super) fn read_rules(name: &str) -> Result<Rules, Fault> {
    Rules::from_name(name.trim()).ok_or_else(|| {
        let fault = Fault::unsupported(&format!("`{}`", excerpt(name)));
        fault.help("the rules are sudoku, killer, latin or sumoku").at(name)
    })
}

/// Whether a key names a well-known rule that sumoku lacks, so that to ignore it would change the puzzle.
pub(super) fn names_a_variant(key: &str) -> bool {
    let key = key.to_lowercase().replace(['_', ' '], "");
    VARIANTS.iter().any(|variant| key.contains(variant))
}

/// A cell written `r1c2`, in either case.
pub(super) fn read_cell(text: &str) -> Option<Cell> {
    let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some(Cell::new(read_number::<usize>(row)?.checked_sub(1)?, read_number::<usize>(column)?.checked_sub(1)?))
}

/// A number written in decimal digits alone.
pub(super) fn read_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok().filter(|_| !text.starts_with(['+', '-']))
}
