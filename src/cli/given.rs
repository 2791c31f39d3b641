//! A digit for one cell, typed as `r2c8=4`.

use anyhow::{Context, Result};
use itertools::Itertools;
use sumoku::format::Symbols;
use sumoku::{Cell, Digit, Grid};

/// Its meaning depends on the puzzle's size and alphabet.
#[derive(Clone)]
pub struct Given {
    cell: String,
    symbol: char,
}

impl Given {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let parts = text.split_once('=').and_then(|(cell, symbol)| Some((cell.trim(), symbol.trim().parse().ok()?)));
        let (cell, symbol) = parts.ok_or("write a cell and one symbol, as r2c8=4")?;
        Ok(Self { cell: cell.to_ascii_lowercase(), symbol })
    }

    /// Fills the cell, or empties it if the symbol is the blank.
    pub fn write_in(&self, grid: &mut Grid, symbols: &Symbols) -> Result<()> {
        let size = grid.size();
        let mut cells = (0..size).cartesian_product(0..size).map(|(row, column)| Cell::new(row, column));
        let cell = cells.find(|cell| cell.to_string() == self.cell);
        let cell = cell.with_context(|| format!("a {size}x{size} grid has no cell `{}`", self.cell.escape_debug()))?;
        // The symbol of 0 is the blank.
        let digit_of = |symbol| (0..=size as Digit).find(|&digit| symbols.symbol(digit, size) == symbol);
        let digit = digit_of(self.symbol).or_else(|| digit_of(self.symbol.to_ascii_uppercase()));
        let digit =
            digit.with_context(|| format!("a {size}x{size} grid has no digit `{}`", self.symbol.escape_debug()))?;
        grid.set(cell, Some(digit).filter(|&digit| digit > 0));
        Ok(())
    }
}
