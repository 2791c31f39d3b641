//! The seed of a command that draws random numbers.

use anyhow::{Result, anyhow};

use super::exit::Exit;
use super::flags::{BatchFlags, OutputFlags};
use super::messages::{self, Level};
use super::pipeline::{self, Task};

#[derive(clap::Args)]
pub struct SeedFlag {
    /// The same seed gives the same output [default: a random one, shown on stderr]
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
}

impl SeedFlag {
    /// The seed given, or else a random one, which is announced so that the run can be repeated.
    pub fn settle(&self, output: &OutputFlags) -> Result<u64> {
        if let Some(seed) = self.seed {
            return Ok(seed);
        }
        let seed = getrandom::u64().map_err(|error| anyhow!("cannot choose a seed ({error}): give one with --seed"))?;
        if !output.quiet {
            messages::print(&Level::Note.headed(format_args!("--seed {seed} repeats this run")));
        }
        Ok(seed)
    }
}

// The flags of a command that answers each puzzle at random.
#[derive(clap::Args)]
pub struct SeededFlags {
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    batch: BatchFlags,
}

impl SeededFlags {
    /// Runs a task over the input. `new_task` takes the seed.
    pub fn run<T: Task>(&self, new_task: impl Fn(u64) -> T + Sync) -> Result<Exit> {
        let seed = self.seed.settle(&self.batch.output)?;
        pipeline::run(&self.batch, || new_task(seed))
    }
}
