//! `sumoku play`.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::time::Duration;

use anyhow::{Result, ensure};
use sumoku::Limits;

use crate::cli::exit::Exit;
use crate::cli::flags::{InputFlags, OutputFlags};
use crate::cli::messages;
use crate::cli::position::ProgressFlag;
use crate::cli::style::Styling;
use crate::cli::tui::opening::{self, Start, Unreadable};
use crate::cli::tui::{self, App, BUSY_DELAY, BackgroundJob, Session, Store, Theme, Unsolvable};

/// Play in the terminal; with no puzzle, choose from a menu
#[derive(clap::Args)]
#[command(after_help = "Press ? during a game for the keys.\n\nExample:\n  sumoku play puzzle.json")]
pub struct Args {
    /// Which puzzle of the input to play
    #[arg(long, value_name = "N", default_value = "1")]
    number: NonZeroU64,
    /// Start afresh even if this puzzle has an unfinished game, which is kept
    #[arg(long)]
    restart: bool,
    /// The colours [default: dark, or plain with NO_COLOR]
    #[arg(long, ignore_case = true)]
    theme: Option<Theme>,
    #[command(flatten)]
    progress: ProgressFlag,
    #[command(flatten)]
    input: InputFlags,
}

pub fn run(args: Args) -> Result<Exit> {
    let store = Store::of_user()?;
    let has_puzzle = !args.input.inputs.is_empty() || !io::stdin().is_terminal();
    let start = match args.progress.open(&args.input, &OutputFlags::default())? {
        Some(progress) => Start::At(progress, args.input.symbols()),
        None if args.restart => Start::Afresh,
        None => Start::WhereLeft,
    };
    ensure!(has_puzzle || !matches!(start, Start::At(..)), "--progress needs its puzzle: name that too");
    let wants_color = Styling::of(&io::stdout()) == Styling::Colored;
    let theme = args.theme.unwrap_or_else(|| Theme::suited_to(wants_color, std::env::var("COLORFGBG").ok().as_deref()));
    let session = match has_puzzle.then(|| open(args, start, store.clone())).transpose() {
        Ok(session) => session,
        Err(error) if error.is::<Unsolvable>() => {
            messages::error(error);
            return Ok(Exit::Improper);
        }
        Err(error) => {
            messages::print(&error.downcast::<Unreadable>()?.0);
            return Ok(Exit::Failed);
        }
    };
    ensure!(io::stdout().is_terminal(), "the game needs a terminal, but its output is redirected");
    if let Some(last_word) = tui::run(App::new(store, theme, session))? {
        messages::print(&last_word);
    }
    Ok(Exit::Success)
}

/// Opens the puzzle before the game takes the screen, and says why if that makes the player wait.
fn open(args: Args, start: Start, store: Store) -> Result<Session> {
    let read = move |limits: &Limits| opening::read(&args.input, args.number, start, &store, limits);
    let job = BackgroundJob::start("Reading and checking the puzzle", Box::new(read));
    job.wait(BUSY_DELAY).unwrap_or_else(|| {
        messages::print(&format!("{}… Ctrl-C stops.", job.doing));
        job.wait(Duration::MAX).expect("the wait has no limit")
    })
}
