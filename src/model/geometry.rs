//! The shape of a grid: its size, cells and regular houses.

use std::fmt;

use super::digits::DigitSet;

/// The largest grid.
pub const MAX_SIZE: usize = 25;

/// A cell's place in reading order, from 0.
pub(crate) type CellIndex = usize;

/// A position in a grid. It counts from 0 and displays from 1, as `r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cell in a row and a column, both from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell so many rows and columns on, which may be off the grid.
    pub(crate) fn stepped(self, (rows, columns): (isize, isize)) -> Self {
        Self::new(self.row.wrapping_add_signed(rows), self.column.wrapping_add_signed(columns))
    }

    /// The steps along rows and columns between two cells of a grid.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// Whether the two cells share a side.
    pub(crate) fn touches(self, other: Self) -> bool {
        matches!((self.row.abs_diff(other.row), self.column.abs_diff(other.column)), (0, 1) | (1, 0))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Cell {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let numbers = name.strip_prefix('r').and_then(|rest| rest.split_once('c'));
        let cell = numbers.and_then(|(row, column)| Some(Self::new(place(row)?, place(column)?)));
        cell.ok_or_else(|| serde::de::Error::custom("a cell is written r1c2"))
    }
}

/// The height and width of a grid's blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockShape {
    /// Rows in a block.
    pub height: usize,
    /// Columns in a block.
    pub width: usize,
}

impl BlockShape {
    /// The usual shape for a size: as square as possible and no higher than wide. Primes have none, nor have
    /// sizes above [`MAX_SIZE`].
    pub fn usual(size: usize) -> Option<Self> {
        let height = (2..=MAX_SIZE.isqrt()).rfind(|&height| height * height <= size && size.is_multiple_of(height))?;
        (size <= MAX_SIZE).then_some(Self { height, width: size / height })
    }

    /// The number of the block that a cell lies in.
    pub(crate) fn block_of(self, cell: Cell) -> usize {
        cell.row / self.height * self.height + cell.column / self.width
    }
}

impl fmt::Display for BlockShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.height, self.width)
    }
}

/// A set of cells that holds every digit once. Rows, columns and blocks count from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum House {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A block.
    Block(usize),
    /// A jigsaw region. Regions count in the reading order of their first cells.
    Region(usize),
    /// The diagonal from the top left corner.
    FallingDiagonal,
    /// The diagonal from the bottom left corner.
    RisingDiagonal,
    /// The cells of this one of a puzzle's constraints, which makes them a house.
    Extra(usize),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row.saturating_add(1)),
            Self::Column(column) => write!(f, "column {}", column.saturating_add(1)),
            Self::Block(block) => write!(f, "block {}", block.saturating_add(1)),
            Self::Region(region) => write!(f, "region {}", region.saturating_add(1)),
            Self::Extra(constraint) => write!(f, "the house of constraint {}", constraint.saturating_add(1)),
            Self::FallingDiagonal => f.write_str("the falling diagonal"),
            Self::RisingDiagonal => f.write_str("the rising diagonal"),
        }
    }
}

/// Why a size or a block shape makes no grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// The size is 0 or above [`MAX_SIZE`].
    #[error("size {size} is not supported: sizes run from 1 to {MAX_SIZE}")]
    #[non_exhaustive]
    Size {
        /// The size that was asked for.
        size: usize,
    },
    /// Blocks were asked for at a size that has none.
    #[error("a {size}x{size} grid has no block shape: use the latin or sumoku rules")]
    #[non_exhaustive]
    NoBlockShape {
        /// The size that was asked for.
        size: usize,
    },
    /// The blocks do not tile a grid of this size.
    #[error("{shape} blocks do not fit a {size}x{size} grid: both sides must be 2 or more and multiply to {size}")]
    #[non_exhaustive]
    BlockShape {
        /// The shape that was asked for.
        shape: BlockShape,
        /// The size of the grid.
        size: usize,
    },
}

/// The size of a grid, its blocks and its diagonals. [`Puzzle::houses`](crate::Puzzle::houses) lists the houses.
///
/// ```
/// let geometry = sumoku::Geometry::sudoku(6)?.with_diagonals(true);
/// assert_eq!(geometry.block_shape(), Some(sumoku::BlockShape { height: 2, width: 3 }));
/// # Ok::<(), sumoku::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    size: u8,
    /// 0 where there are no blocks.
    block_height: u8,
    diagonals: bool,
}

impl Geometry {
    /// 9x9 with 3x3 blocks.
    pub const CLASSIC: Self = Self { size: 9, block_height: 3, diagonals: false };

    /// Rows and columns only.
    pub fn latin(size: usize) -> Result<Self, GeometryError> {
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(GeometryError::Size { size });
        }
        Ok(Self { size: size as u8, block_height: 0, diagonals: false })
    }

    /// Rows, columns and blocks of the [usual](BlockShape::usual) shape.
    pub fn sudoku(size: usize) -> Result<Self, GeometryError> {
        Self::latin(size)?.with_blocks(BlockShape::usual(size).ok_or(GeometryError::NoBlockShape { size })?)
    }

    /// The same grid with blocks of this shape.
    pub fn with_blocks(self, shape: BlockShape) -> Result<Self, GeometryError> {
        if shape.height < 2 || shape.width < 2 || shape.height.checked_mul(shape.width) != Some(self.size()) {
            return Err(GeometryError::BlockShape { shape, size: self.size() });
        }
        Ok(Self { block_height: shape.height as u8, ..self })
    }

    /// The same grid with no blocks.
    pub fn without_blocks(self) -> Self {
        Self { block_height: 0, ..self }
    }

    /// The same grid with or without both diagonals as houses.
    pub fn with_diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// The number of rows, of columns and of digits.
    pub fn size(self) -> usize {
        usize::from(self.size)
    }

    /// The shape of the blocks, where there are any.
    pub fn block_shape(self) -> Option<BlockShape> {
        let height = usize::from(self.block_height);
        Some(BlockShape { height, width: self.size().checked_div(height)? })
    }

    /// Whether both diagonals are houses.
    pub fn has_diagonals(self) -> bool {
        self.diagonals
    }

    /// Whether the cell lies on the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.size() && cell.column < self.size()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(move |index| self.cell(index))
    }

    /// The regular houses: rows, columns, blocks, then diagonals.
    pub(super) fn houses(self) -> impl Iterator<Item = House> + Clone {
        let blocks = if self.block_height > 0 { self.size() } else { 0 };
        let diagonals = [House::FallingDiagonal, House::RisingDiagonal];
        (0..self.size())
            .map(House::Row)
            .chain((0..self.size()).map(House::Column))
            .chain((0..blocks).map(House::Block))
            .chain(diagonals.into_iter().filter(move |_| self.diagonals))
    }

    /// The cells of a house in reading order; none if the grid lacks that house.
    pub(super) fn cells_of(self, house: House) -> impl Iterator<Item = Cell> + Clone {
        let size = self.size();
        let (shape, length) = (self.block_shape(), if self.houses().any(|own| own == house) { size } else { 0 });
        (0..length).filter_map(move |place| match house {
            House::Row(row) => Some(Cell::new(row, place)),
            House::Column(column) => Some(Cell::new(place, column)),
            House::Block(block) => shape.map(|BlockShape { height, width }| {
                Cell::new(block / height * height + place / width, block % height * width + place % width)
            }),
            House::FallingDiagonal => Some(Cell::new(place, place)),
            House::RisingDiagonal => Some(Cell::new(place, size - 1 - place)),
            House::Region(_) | House::Extra(_) => None,
        })
    }

    /// The same grid with any blocks turned on their side.
    pub(crate) fn transposed(self) -> Self {
        Self { block_height: self.block_shape().map_or(0, |shape| shape.width as u8), ..self }
    }

    pub(crate) fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    pub(crate) fn index(self, cell: Cell) -> CellIndex {
        cell.row * self.size() + cell.column
    }

    pub(crate) fn cell(self, index: CellIndex) -> Cell {
        Cell::new(index / self.size(), index % self.size())
    }

    pub(crate) fn digits(self) -> DigitSet {
        DigitSet::all(self.size())
    }

    /// What the digits of any house add up to.
    pub(crate) fn house_total(self) -> u32 {
        u32::from(self.size) * (u32::from(self.size) + 1) / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_blocks_are_no_higher_than_wide() {
        let shape = |size| BlockShape::usual(size).map(|shape| (shape.height, shape.width));
        assert_eq!([4, 6, 9, 12, 24].map(shape), [(2, 2), (2, 3), (3, 3), (3, 4), (4, 6)].map(Some));
        assert_eq!([0, 1, 2, 3, 7, 23, 36].map(shape), [None; 7]);
    }

    fn lies_in(geometry: Geometry, cell: Cell, house: House) -> bool {
        match house {
            House::Row(row) => cell.row == row,
            House::Column(column) => cell.column == column,
            House::Block(block) => geometry.block_shape().is_some_and(|shape| shape.block_of(cell) == block),
            House::FallingDiagonal => cell.row == cell.column,
            House::RisingDiagonal => cell.row + cell.column + 1 == geometry.size(),
            House::Region(_) | House::Extra(_) => false,
        }
    }

    #[test]
    fn every_house_has_one_cell_for_each_digit() {
        for size in [1, 2, 4, 6, 9, 12] {
            let latin = Geometry::latin(size).unwrap().with_diagonals(true);
            let shapes = (2..size).map(|height| BlockShape { height, width: size / height });
            for geometry in shapes.filter_map(|shape| latin.with_blocks(shape).ok()).chain([latin]) {
                for house in geometry.houses() {
                    let members = geometry.cells().filter(|&cell| lies_in(geometry, cell, house));
                    assert!(members.clone().count() == size && members.eq(geometry.cells_of(house)), "{geometry:?}");
                }
            }
        }
    }

    #[test]
    fn blocks_count_in_reading_order() {
        let cells: Vec<String> =
            Geometry::sudoku(6).unwrap().cells_of(House::Block(3)).map(|cell| cell.to_string()).collect();
        assert_eq!(cells, ["r3c4", "r3c5", "r3c6", "r4c4", "r4c5", "r4c6"]);
    }
}
