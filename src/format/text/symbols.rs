//! The characters that stand for digits and blanks.

use std::str::FromStr;

use itertools::Itertools;

use super::error::{ParseError, a_grid, counted};
use super::words::read_decimal;
use crate::{ClassicGrid, Digit, Grid, MAX_SIZE, symbol};

/// Characters that have another job in some format.
const RESERVED: &str = ".#,;:|\"[]{}";

const SAMURAI_CELLS: usize = 369;

/// An alphabet for lines and grids. The default is `1` to `9`, then `A` to `P`.
///
/// Letters match in either case. `.` `0` `_` `*` `-` `?` and, up to 9x9, `x` are blanks unless the alphabet uses them.
///
/// ```
/// let symbols: sumoku::format::Symbols = "WORD".parse()?;
/// let grid = symbols.read("w.....o..r.....d")?;
/// assert_eq!(grid.to_string(), "1.....2..3.....4");
/// assert_eq!(symbols.write(&grid), "W.....O..R.....D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    /// Empty for the default.
    alphabet: Vec<char>,
}

/// Why text is not an alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymbolsError {
    /// There are no symbols, or more than the largest grid needs.
    #[error("an alphabet has 1 to {MAX_SIZE} symbols, not {symbols}")]
    #[non_exhaustive]
    Length {
        /// How many there are.
        symbols: usize,
    },
    /// A symbol stands twice.
    #[error("{symbol:?} is in the alphabet twice")]
    #[non_exhaustive]
    Repeated {
        /// The symbol.
        symbol: char,
    },
    /// A character is a space or has another meaning in files.
    #[error("{symbol:?} cannot stand for a digit: list the symbols with nothing between them")]
    #[non_exhaustive]
    Reserved {
        /// The character.
        symbol: char,
    },
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(text: &str) -> Result<Self, SymbolsError> {
        let alphabet: Vec<char> = text.chars().collect();
        if let Some(c) = text.chars().find(|&c| c.is_whitespace() || c.is_control() || RESERVED.contains(c)) {
            return Err(SymbolsError::Reserved { symbol: c });
        }
        if !(1..=MAX_SIZE).contains(&alphabet.len()) {
            return Err(SymbolsError::Length { symbols: alphabet.len() });
        }
        let repeated = (1..alphabet.len()).find(|&place| alphabet[..place].contains(&alphabet[place]));
        repeated
            .map(|place| alphabet[place])
            .map_or(Ok(Self { alphabet }), |c| Err(SymbolsError::Repeated { symbol: c }))
    }
}

impl Symbols {
    /// Whether this is the default alphabet.
    pub fn is_standard(&self) -> bool {
        self.alphabet.is_empty()
    }

    /// The character for a digit of a grid of this size, or `.` for 0.
    ///
    /// A grid that has more digits than the alphabet has symbols is written in the default alphabet.
    pub fn symbol(&self, digit: Digit, size: usize) -> char {
        let own = usize::from(digit).checked_sub(1).and_then(|index| self.alphabet.get(..size)?.get(index));
        own.copied().unwrap_or_else(|| symbol(digit))
    }

    /// A grid as one line.
    pub fn write(&self, grid: &Grid) -> String {
        match ClassicGrid::from_grid(grid).filter(|_| self.is_standard()) {
            Some(classic) => String::from_utf8(classic.to_line().into()).expect("digits are ASCII"),
            None => grid.digits().iter().map(|&digit| self.symbol(digit, grid.size())).collect(),
        }
    }

    /// The digit that a character stands for in a grid of this size, with 0 for a blank. It may be above the size.
    pub(crate) fn value(&self, c: char, size: usize) -> Option<Digit> {
        let digit = match c {
            _ if !self.is_standard() => self.position(c).map(|index| index as Digit + 1),
            '1'..='9' | 'A'..='P' | 'a'..='p' => c.to_digit(36).map(|digit| digit as Digit),
            '０'..='９' => Some((u32::from(c) - u32::from('０')) as Digit),
            _ => None,
        };
        let is_blank =
            matches!(c, '.' | '0' | '_' | '*' | '-' | '?' | '·' | '•') || (matches!(c, 'x' | 'X') && size <= 9);
        digit.or(is_blank.then_some(0))
    }

    fn position(&self, c: char) -> Option<usize> {
        let in_any_case = || self.alphabet.iter().position(|own| own.to_lowercase().eq(c.to_lowercase()));
        self.alphabet.iter().position(|&own| own == c).or_else(in_any_case)
    }

    /// Whether a character could be a cell of a grid of about this size.
    pub(crate) fn is_cell(&self, c: char, size: usize) -> bool {
        c.is_ascii_digit() || c == '…' || self.value(c, size).is_some_and(|digit| usize::from(digit) <= size.max(9))
    }

    /// The digit in one cell: a symbol or, in the default alphabet, a number. Nothing at all is a blank.
    pub(crate) fn read_cell(&self, cell: &str, size: usize) -> Result<Digit, ParseError> {
        let value = match cell.chars().at_most_one() {
            Ok(None) => Some(0),
            Ok(Some(c)) => self.value(c, size),
            Err(_) if cell.chars().all(|c| matches!(c, '.' | '_' | '-')) => Some(0),
            Err(_) => read_decimal(cell).unwrap_or(cell).parse().ok().filter(|_| self.is_standard()),
        };
        value.filter(|&digit| usize::from(digit) <= size).ok_or_else(|| self.unknown(cell, size))
    }

    fn unknown(&self, cell: &str, size: usize) -> ParseError {
        let (first, last) = (self.symbol(1, size), self.symbol(size as Digit, size));
        ParseError::not(cell, &format!("a digit of {}", a_grid(size)))
            .help(format!("write {first} to {last}, and . for a blank; --symbols names another alphabet"))
    }

    /// A grid from its cells in reading order, of which there must be `size` squared.
    pub(crate) fn read_cells<'a>(&self, cells: impl Iterator<Item = &'a str>, size: usize) -> Result<Grid, ParseError> {
        if !self.is_standard() && self.alphabet.len() < size {
            let symbols = counted(self.alphabet.len(), "symbol");
            return Err(ParseError::new(format!("the grid is {size}x{size}, but the alphabet has {symbols}")));
        }
        let digits = cells.map(|cell| self.read_cell(cell, size)).collect::<Result<_, _>>()?;
        Grid::from_digits(digits).ok_or_else(|| ParseError::new(crate::GeometryError::Size { size }))
    }

    /// A grid from a run of symbols with nothing else in it.
    pub(crate) fn read_line(&self, line: &str) -> Result<Grid, ParseError> {
        if self.is_standard()
            && let Some(grid) = line.as_bytes().try_into().ok().and_then(ClassicGrid::from_line)
        {
            return Ok(grid.into());
        }
        let len = characters(line).count();
        let size = len.isqrt();
        if size * size != len || len == 0 {
            return Err(wrong_length(line, len));
        }
        if size > MAX_SIZE {
            return Err(ParseError::new(crate::GeometryError::Size { size }).at(line));
        }
        self.read_cells(characters(line), size)
    }
}

fn wrong_length(line: &str, len: usize) -> ParseError {
    if len > 81 && len.is_multiple_of(81) {
        let cause = format!("the line seems to be {} puzzles of 81 symbols run together", len / 81);
        return ParseError::new(cause).help("put each puzzle on its own line").at(line);
    }
    if len == SAMURAI_CELLS {
        return ParseError::new(format!("the line has {len} symbols, as a Samurai does, which is not supported"))
            .at(line);
    }
    let below = len.isqrt();
    let nearest = if len - below * below > below { below + 1 } else { below };
    // A damaged 9x9 is far likelier than any other size.
    let size = if (53..97).contains(&len) && len.abs_diff(64) > 2 { 9 } else { nearest.clamp(1, MAX_SIZE) };
    let help = match (size * size).checked_sub(len) {
        Some(missing) => format!("add the missing {}, with . for a blank", counted(missing, "cell")),
        None if nearest > MAX_SIZE => format!("sizes run from 1 to {MAX_SIZE}; put each puzzle on its own line"),
        None => format!("remove the extra {}", counted(len - size * size, "cell")),
    };
    let cause = format!("the line has {}, but {} has {}", counted(len, "symbol"), a_grid(size), size * size);
    ParseError::new(cause).help(help).at(line)
}

/// Each character as a slice. The ellipsis that word processors make of three dots is three blanks again.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive(|_| true)
        .flat_map(|c| if c == "…" { [".", ".", "."].into_iter().take(3) } else { [c; 3].into_iter().take(1) })
}
