//! The puzzle: a geometry, givens, cages and further rules, validated once when it is built.

use std::sync::Arc;

use super::cage::Cage;
use super::description::{Description, tell_colours_apart};
use super::digits::Digit;
use super::error::{MAX_CONSTRAINTS, MAX_LISTED_CELLS, MAX_MOVES_UNROLLED, PuzzleError};
use super::geometry::{Cell, Geometry, House};
use super::grid::{ClassicGrid, Grid};
use super::kind::PuzzleKind;
use super::layout::Layout;
use super::lowered::{Combinations, Lowered, Source};
use super::lowering::Lowering;
use super::rule::{Constraint, Context};
use super::signature::Flaw;
use super::sum_table::MAX_CAGED_SIZE;
use super::variant::{self, Regions, Variant};

/// A well-formed puzzle. Its clues may still contradict each other; it then has no solution.
///
/// ```
/// use sumoku::{Cage, Cell, Geometry, Grid, Puzzle, PuzzleKind};
///
/// let geometry = Geometry::sudoku(4)?;
/// let cage = Cage::new([Cell::new(0, 0), Cell::new(0, 1)], Some(3));
/// let puzzle = Puzzle::new(geometry, Grid::empty(geometry), vec![cage])?;
/// assert_eq!(puzzle.kind(), PuzzleKind::Killer);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    geometry: Geometry,
    givens: Grid,
    cages: Vec<Cage>,
    /// Each cell's cage; empty where there are no cages.
    cage_of: Vec<Option<u8>>,
    /// Shared, since checking and generating make many copies with other givens.
    variant: Option<Arc<Variant>>,
    metadata: Metadata,
}

/// What is said about a puzzle in words. No solver reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Metadata {
    label: Option<String>,
    author: Option<String>,
    notes: Option<String>,
}

/// The text without the white space around it, unless nothing is left.
fn trimmed(text: Option<String>) -> Option<String> {
    text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

impl Puzzle {
    /// Builds a puzzle. Cages may leave cells uncovered, but may not overlap.
    pub fn new(geometry: Geometry, givens: Grid, cages: Vec<Cage>) -> Result<Self, PuzzleError> {
        if givens.size() != geometry.size() {
            return Err(PuzzleError::GivensSize { found: givens.size(), wanted: geometry.size() });
        }
        let cage_of = if cages.is_empty() { Vec::new() } else { map_cages(geometry, &cages)? };
        Ok(Self { geometry, givens, cages, cage_of, variant: None, metadata: Metadata::default() })
    }

    /// The same puzzle with this name, or with none.
    pub fn with_label(self, label: Option<String>) -> Self {
        Self { metadata: Metadata { label, ..self.metadata }, ..self }
    }

    /// The same puzzle with this author, or with none. Blank text is none.
    pub fn with_author(self, author: Option<String>) -> Self {
        Self { metadata: Metadata { author: trimmed(author), ..self.metadata }, ..self }
    }

    /// The same puzzle with these [`notes`](Self::notes), or with none. Blank text is none.
    pub fn with_notes(self, notes: Option<String>) -> Self {
        Self { metadata: Metadata { notes: trimmed(notes), ..self.metadata }, ..self }
    }

    /// The same puzzle with no label, author or notes, as when only its clues are to be compared.
    pub fn without_metadata(self) -> Self {
        Self { metadata: Metadata::default(), ..self }
    }

    /// The same puzzle with the label, author and notes of another.
    pub(crate) fn with_metadata_of(self, other: &Self) -> Self {
        Self { metadata: other.metadata.clone(), ..self }
    }

    /// The same puzzle with other givens.
    pub fn with_givens(&self, givens: Grid) -> Result<Self, PuzzleError> {
        Self::new(self.geometry, givens, Vec::new()).map(|Self { givens, .. }| Self { givens, ..self.clone() })
    }

    /// The same puzzle with jigsaw regions in place of any blocks. `labels` has one for each cell, in reading order,
    /// and the cells with the same label form a region.
    pub fn with_regions(self, labels: &[usize]) -> Result<Self, PuzzleError> {
        let (regions, constraints) = (variant::regions(self.geometry, labels)?, self.constraints().to_vec());
        Ok(Self { geometry: self.geometry.without_blocks(), ..self }.with_variant(regions, constraints))
    }

    /// The same puzzle with these constraints in place of any that it had. Regions must be given first.
    pub fn with_constraints(self, mut constraints: Vec<Constraint>) -> Result<Self, PuzzleError> {
        if constraints == self.constraints() {
            return Ok(self);
        } else if constraints.len() > MAX_CONSTRAINTS {
            return Err(PuzzleError::TooManyConstraints { found: constraints.len() });
        }
        let mut spent = Spent::default();
        for (number, constraint) in constraints.iter_mut().enumerate() {
            let validated = constraint.validate(&self.context()).and_then(|()| spent.add(constraint, self.size()));
            if let Err(Flaw { field, cell, reason }) = validated {
                return Err(PuzzleError::Constraint { constraint: number, field, cell, reason });
            }
        }
        let regions = self.regions().to_vec();
        Ok(self.with_variant(regions, constraints))
    }

    fn with_variant(self, regions: Regions, constraints: Vec<Constraint>) -> Self {
        let is_plain = regions.is_empty() && constraints.is_empty();
        Self { variant: (!is_plain).then(|| Arc::new(Variant::new(regions, constraints))), ..self }
    }

    /// The same puzzle with one given written, changed or removed.
    pub(crate) fn with_digit(&self, cell: Cell, digit: Option<Digit>) -> Self {
        let mut puzzle = self.clone();
        puzzle.givens.set(cell, digit);
        puzzle
    }

    /// The same puzzle with other cages, which must be well formed.
    pub(crate) fn with_cages(&self, cages: Vec<Cage>) -> Self {
        let puzzle = Self::new(self.geometry, self.givens.clone(), cages).expect("the cages are well formed");
        Self { variant: self.variant.clone(), metadata: self.metadata.clone(), ..puzzle }
    }

    /// The same puzzle with other regular houses, on a grid of the same size. A jigsaw must not get blocks.
    pub(crate) fn with_geometry(&self, geometry: Geometry) -> Self {
        Self { geometry, ..self.clone() }.with_variant(self.regions().to_vec(), self.constraints().to_vec())
    }

    /// The size and the regular houses.
    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// The number of rows, of columns and of digits.
    pub fn size(&self) -> usize {
        self.geometry.size()
    }

    /// The digits filled in from the start.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The cages, in the order given.
    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    /// The place in [`cages`](Self::cages) of the cage that holds a cell.
    pub fn cage_of(&self, cell: Cell) -> Option<usize> {
        let index = self.geometry.contains(cell).then(|| self.geometry.index(cell))?;
        self.cage_of.get(index).copied()?.map(usize::from)
    }

    /// The puzzle's name, if it has one.
    pub fn label(&self) -> Option<&str> {
        self.metadata.label.as_deref()
    }

    /// Who set the puzzle, if that is known.
    pub fn author(&self) -> Option<&str> {
        self.metadata.author.as_deref()
    }

    /// Further rules in prose, on one line or several. They are kept for the player, and no solver applies them.
    pub fn notes(&self) -> Option<&str> {
        self.metadata.notes.as_deref()
    }

    /// The constraints, in the order given.
    pub fn constraints(&self) -> &[Constraint] {
        self.variant.as_ref().map_or(&[], |variant| &variant.constraints)
    }

    /// Each constraint in words. Lines and tints that mean different things have different colours.
    pub fn descriptions(&self) -> Vec<Description> {
        let (size, constraints) = (self.size(), self.constraints());
        let mut descriptions: Vec<_> = constraints.iter().map(|constraint| constraint.describe(size)).collect();
        // A line with its rule's usual value has the first claim to the usual colour.
        let mut by_claim: Vec<_> = constraints.iter().zip(&mut descriptions).collect();
        by_claim.sort_by_key(|(constraint, _)| (constraint.stated_value(size), constraint.rule));
        tell_colours_apart(by_claim.into_iter().map(|(_, description)| description).collect());
        descriptions
    }

    /// Whether jigsaw regions stand in place of blocks. Its geometry then has none.
    pub fn has_regions(&self) -> bool {
        !self.regions().is_empty()
    }

    /// Whether its geometry, givens and cages are all that it has: no regions and no constraints.
    pub fn is_plain(&self) -> bool {
        self.variant.is_none()
    }

    /// The jigsaw region, or else the block, that a cell lies in.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        self.geometry.contains(cell).then(|| self.layout().region_of(self.geometry.index(cell)))?
    }

    /// Every house: rows, columns, blocks or regions, diagonals, then those that constraints make.
    pub fn houses(&self) -> impl Iterator<Item = House> + Clone {
        self.layout().names.iter().copied()
    }

    /// The houses that a cell lies in.
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = House> + Clone {
        let layout = self.layout();
        let houses = self.geometry.contains(cell).then(|| &layout.houses_of()[self.geometry.index(cell)]);
        houses.into_iter().flatten().map(|&house| layout.names[house])
    }

    /// The cells of a house in reading order; none if the puzzle lacks that house.
    pub fn cells_of(&self, house: House) -> impl Iterator<Item = Cell> + Clone {
        let layout = self.layout();
        let cells = layout.names.binary_search(&house).map_or(&[][..], |found| &layout.houses[found]);
        cells.iter().map(|&index| self.geometry.cell(index))
    }

    /// For each cell in reading order, the others that a house, its cage or a constraint keeps from sharing its digit.
    pub fn peers(&self) -> Vec<Vec<Cell>> {
        let cells = |peers: &Vec<usize>| peers.iter().map(|&peer| self.geometry.cell(peer)).collect();
        self.lower().peers().iter().map(cells).collect()
    }

    /// The rule set that follows from the puzzle's blocks and cages.
    pub fn kind(&self) -> PuzzleKind {
        match (self.geometry.block_shape().is_some() || self.has_regions(), self.cages.is_empty()) {
            (true, true) => PuzzleKind::Sudoku,
            (true, false) => PuzzleKind::Killer,
            (false, true) if self.constraints().iter().any(Constraint::is_cage) => PuzzleKind::KenKen,
            (false, true) => PuzzleKind::Latin,
            (false, false) => PuzzleKind::Sumoku,
        }
    }

    /// The givens, if this is a plain 9x9 Sudoku.
    pub fn as_classic(&self) -> Option<ClassicGrid> {
        let is_classic = self.geometry == Geometry::CLASSIC && self.cages.is_empty() && self.is_plain();
        is_classic.then(|| ClassicGrid::from_grid(&self.givens))?
    }

    /// All its houses, as tables.
    pub(crate) fn layout(&self) -> &Layout {
        self.variant
            .as_ref()
            .and_then(|variant| variant.layout(self.geometry))
            .unwrap_or_else(|| self.geometry.layout())
    }

    /// Whether its constraints make houses that it would otherwise lack.
    pub(crate) fn has_extra_houses(&self) -> bool {
        !self.constraints().is_empty() && matches!(self.layout().names.last(), Some(House::Extra(_)))
    }

    /// Its cages and constraints as primitives.
    pub(crate) fn lower(&self) -> Lowered<'_> {
        let context = self.context();
        let clues = self.cages.len() + context.constraints.len();
        let mut out = Lowering::new(self.geometry, context.layout, &self.givens, clues);
        for (number, cage) in self.cages.iter().enumerate() {
            out.source = Source::Cage(number);
            match cage.sum() {
                Some(sum) => out.combination(cage.cells(), Combinations::WithSum(sum)),
                None => out.distinct(cage.cells()),
            }
        }
        for (number, constraint) in context.constraints.iter().enumerate() {
            // A rule that holds everywhere has hundreds of primitives, so it must not be lowered twice.
            if !constraint.cells.is_empty() || !context.constraints[..number].contains(constraint) {
                out.source = Source::Constraint(number);
                constraint.rule.0.lower(constraint, &context, &mut out);
            }
        }
        out.finish()
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context { geometry: self.geometry, layout: self.layout(), constraints: self.constraints() }
    }

    /// Each cell's jigsaw region in reading order, or nothing.
    pub(crate) fn regions(&self) -> &[u8] {
        self.variant.as_ref().map_or(&[], |variant| &variant.regions)
    }

    /// Whether some cage has too many cells or a sum out of its reach. Solvers rule this out before they index tables.
    pub(crate) fn has_impossible_cage(&self) -> bool {
        !self.cages.iter().all(|cage| cage.can_be_filled(self.size()))
    }
}

impl From<ClassicGrid> for Puzzle {
    fn from(givens: ClassicGrid) -> Self {
        Self {
            geometry: Geometry::CLASSIC,
            givens: givens.into(),
            cages: Vec::new(),
            cage_of: Vec::new(),
            variant: None,
            metadata: Metadata::default(),
        }
    }
}

/// What the constraints so far have used of the limits that they share.
#[derive(Default)]
struct Spent {
    cells: usize,
    moves: usize,
}

impl Spent {
    fn add(&mut self, constraint: &Constraint, size: usize) -> Result<(), Flaw> {
        self.cells += constraint.cells.len();
        self.moves += constraint.rule.0.moves_unrolled(constraint, size);
        let reason = if self.cells > MAX_LISTED_CELLS {
            format!("the constraints list too many cells in all: the limit is {MAX_LISTED_CELLS}")
        } else if self.moves > MAX_MOVES_UNROLLED {
            format!(
                "the automata and patterns are too large in all: the limit is {MAX_MOVES_UNROLLED} moves times cells"
            )
        } else {
            return Ok(());
        };
        Flaw::in_field("cells", reason)
    }
}

fn map_cages(geometry: Geometry, cages: &[Cage]) -> Result<Vec<Option<u8>>, PuzzleError> {
    if geometry.size() > MAX_CAGED_SIZE {
        return Err(PuzzleError::TooLargeForCages { size: geometry.size() });
    }
    let mut cage_of = vec![None; geometry.cell_count()];
    for (number, cage) in cages.iter().enumerate() {
        if cage.cells().is_empty() {
            return Err(PuzzleError::EmptyCage { cage: number });
        }
        for &cell in cage.cells() {
            if !geometry.contains(cell) {
                return Err(PuzzleError::OffGrid { cell, cage: number });
            }
            // At most 256 cages fit without overlap, so a number that is kept fits a byte.
            match cage_of[geometry.index(cell)].replace(number as u8).map(usize::from) {
                Some(other) if other == number => return Err(PuzzleError::RepeatedCell { cell, cage: number }),
                Some(other) => return Err(PuzzleError::Overlap { cell, cages: [other, number] }),
                None => {}
            }
        }
    }
    Ok(cage_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(size: usize, cages: &[&[(usize, usize)]]) -> Result<Puzzle, PuzzleError> {
        let geometry = Geometry::latin(size).unwrap();
        let cage = |cells: &&[(usize, usize)]| Cage::new(cells.iter().map(|&(r, c)| Cell::new(r, c)), None);
        Puzzle::new(geometry, Grid::empty(geometry), cages.iter().map(cage).collect())
    }

    #[test]
    fn malformed_cages_are_refused() {
        let corner = Cell::new(0, 0);
        assert_eq!(build(4, &[&[(0, 0)], &[]]), Err(PuzzleError::EmptyCage { cage: 1 }));
        assert_eq!(build(4, &[&[(0, 4)]]), Err(PuzzleError::OffGrid { cell: Cell::new(0, 4), cage: 0 }));
        assert_eq!(build(4, &[&[(0, 0), (0, 0)]]), Err(PuzzleError::RepeatedCell { cell: corner, cage: 0 }));
        assert_eq!(build(4, &[&[(0, 0)], &[(0, 0)]]), Err(PuzzleError::Overlap { cell: corner, cages: [0, 1] }));
        assert_eq!(build(17, &[&[(0, 0)]]), Err(PuzzleError::TooLargeForCages { size: 17 }));
    }

    #[test]
    fn a_cage_that_cannot_be_filled_is_well_formed() {
        assert!(build(2, &[&[(0, 0), (0, 1), (1, 0)]]).unwrap().has_impossible_cage());
        assert!(!build(2, &[&[(0, 0), (0, 1)]]).unwrap().has_impossible_cage());
    }
}
