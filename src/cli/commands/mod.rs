//! One file for each command.

mod bench;
mod check;
mod combos;
mod completions;
mod convert;
mod count;
mod explain;
mod generate;
mod grade;
mod hint;
mod man;
mod minimize;
mod normalize;
#[cfg(feature = "play")]
mod play;
mod render;
mod shuffle;
mod solve;

use super::exit::Exit;

/// Each command takes its help from the documentation of its `Args`.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
    Bench(bench::Args),
    Explain(explain::Args),
    Hint(hint::Args),
    Grade(grade::Args),
    Combos(combos::Args),
    Generate(generate::Args),
    Normalize(normalize::Args),
    Shuffle(shuffle::Args),
    Minimize(minimize::Args),
    Convert(convert::Args),
    Render(render::Args),
    #[cfg(feature = "play")]
    Play(play::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    /// `program` describes the whole command line, for the commands that document it.
    pub fn run(self, program: fn() -> clap::Command) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Count(args) => count::run(args),
            Self::Check(args) => check::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Hint(args) => hint::run(args),
            Self::Grade(args) => grade::run(args),
            Self::Combos(args) => combos::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Normalize(args) => normalize::run(args),
            Self::Shuffle(args) => shuffle::run(args),
            Self::Minimize(args) => minimize::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Render(args) => render::run(args),
            #[cfg(feature = "play")]
            Self::Play(args) => play::run(args),
            Self::Completions(args) => completions::run(args, program()),
            Self::Man(args) => man::run(args, program()),
        }
    }
}
