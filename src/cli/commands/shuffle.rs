//! `sumoku shuffle`.

use sumoku::Limits;
use sumoku::symmetry::{shuffle, shuffle_classic};

use crate::cli::exit::Exit;
use crate::cli::input::Entry;
use crate::cli::output::Sheet;
use crate::cli::pipeline::{Classics, Task};
use crate::cli::product;
use crate::cli::seed::SeededFlags;

/// Passing lines on makes a thread wait for its turn, so a batch of the usual length is held whole.
const LINES_HELD: u64 = 1 << 16;

/// Write random equivalents of puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku shuffle --count 20 --seed 1 puzzles.txt")]
pub struct Args {
    /// How many to write for each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = product::parse_count)]
    count: u64,
    #[command(flatten)]
    batch: SeededFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.batch.run(|seed| Shuffler { seed, count: args.count })
}

struct Shuffler {
    seed: u64,
    count: u64,
}

impl Shuffler {
    /// The place in the seed's series of one of the copies of a record.
    fn number(&self, index: u64, copy: u64) -> u64 {
        index.wrapping_mul(self.count).wrapping_add(copy)
    }
}

impl Task for Shuffler {
    const COLUMNS: &'static [&'static str] = &["rules", "shuffled", "status", "message"];
    const SKIMS: bool = true;

    fn puzzle(&mut self, entry: &Entry, _: &Limits, sheet: &mut Sheet) {
        for copy in 0..self.count {
            if sheet.is_grid() && entry.index == 0 {
                sheet.part(copy);
            }
            let shuffled = shuffle(entry.puzzle(), self.seed, self.number(entry.index, copy));
            product::write(sheet, entry, "shuffled", &shuffled);
            if !sheet.flow() {
                return;
            }
        }
    }

    fn classics(&mut self, classics: &Classics, _: &Limits, sheet: &mut Sheet) {
        let mut lines = 0u64;
        for (position, grid) in classics.grids().iter().enumerate() {
            for copy in 0..self.count {
                let number = self.number(classics.index(position), copy);
                sheet.raw_line(&shuffle_classic(grid, self.seed, number).to_line());
                lines += 1;
                if lines.is_multiple_of(LINES_HELD) && !sheet.flow() {
                    return;
                }
            }
        }
    }
}
