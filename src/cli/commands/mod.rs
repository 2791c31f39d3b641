//! One file for each command.

pub mod bench;
pub mod check;
pub mod combos;
pub mod completions;
pub mod convert;
pub mod count;
pub mod explain;
pub mod generate;
pub mod grade;
pub mod hint;
pub mod man;
pub mod minimize;
pub mod normalize;
#[cfg(feature = "play")]
pub mod play;
pub mod render;
pub mod shuffle;
pub mod solve;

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
