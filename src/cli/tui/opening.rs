//! The ways into a game.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use sumoku::format::{self, Format, Symbols};
use sumoku::game::{Game, SOLVER_TIMEOUT};
use sumoku::generate::Request;
use sumoku::load::LoadError;
use sumoku::{Limits, Puzzle};

use super::menu::NewGame;
use super::session::Session;
use super::store::{Saved, Store};
use crate::cli::flags::InputFlags;
use crate::cli::input::{Cause, DamagedText, Fault, Stream};
use crate::cli::position::Progress;

/// Where a game starts. An unfinished game of the same puzzle is kept even if it is not taken up.
pub enum Start {
    WhereLeft,
    Afresh,
    At(Progress, Symbols),
}

/// Input that is no puzzle. It holds the finished message, colours and all, and displays without the colours.
#[derive(Debug, thiserror::Error)]
#[error("{}", anstream::adapter::strip_str(.0))]
pub struct Unreadable(pub String);

/// Opens the puzzle of the input that has this number.
pub fn read(input: &InputFlags, number: NonZeroU64, from: Start, store: &Store, limits: &Limits) -> Result<Session> {
    let mut stream = Stream::open(input, None)?;
    let mut passed = 0;
    let mut entry = loop {
        let is_wanted = passed + 1 == number.get();
        match stream.next() {
            Some(Ok(entry)) if is_wanted => break entry,
            Some(Ok(_) | Err(Fault { cause: Cause::Record(..), .. })) if !is_wanted => passed += 1,
            Some(Err(fault)) => bail!(Unreadable(fault.message())),
            _ => bail!("there is no puzzle {number}: the input ends after {passed}"),
        }
    };
    match entry.load(&mut stream.loader(), &limits.clone().with_timeout(SOLVER_TIMEOUT)) {
        Err(LoadError::Invalid(error)) => bail!(Unreadable(Fault::refusing(&entry, error).message())),
        loaded => loaded.context(entry.place.clone())?,
    }
    // A save holds the puzzle as JSON.
    DamagedText::check(&entry, &format::write(entry.puzzle(), Format::Json)?).context(entry.place.clone())?;
    let relabelled = (!input.symbols().is_standard()).then_some("the game shows digits as 1 to 9, then A on");
    let remarks = entry.remarks().map(|(_, remark)| remark).chain(relabelled);
    let remarks: String = remarks.map(|remark| format!("Note: {remark}. ")).collect();
    let from = match (from, entry.played()) {
        (Start::WhereLeft, Some(position)) => Start::At(Progress::Picture(position.clone()), input.symbols()),
        (from, _) => from,
    };
    start(entry.into_puzzle(), from, &remarks, store, limits)
}

/// Opens the path, puzzle or link that was typed into the menu, where no shell expands `~` or removes quotes.
pub(super) fn read_typed(typed: &str, store: &Store, limits: &Limits) -> Result<Session> {
    let typed = typed.trim_matches(['\'', '"']);
    ensure!(typed != "-", "Type the path of a file, or paste a puzzle or a link.");
    let in_home = typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    let input = InputFlags { inputs: vec![in_home.unwrap_or_else(|| PathBuf::from(typed))], ..InputFlags::default() };
    read(&input, NonZeroU64::MIN, Start::WhereLeft, store, limits)
}

/// Opens a puzzle. The player is told of `remarks` on how it was read, and of saves that cannot be loaded.
pub(super) fn start(puzzle: Puzzle, start: Start, remarks: &str, store: &Store, limits: &Limits) -> Result<Session> {
    let listing = store.list();
    let unloaded = if listing.problems.is_empty() { "" } else { "A save could not be loaded: o shows why. " };
    match listing.game_of(&puzzle).filter(|_| matches!(start, Start::WhereLeft)) {
        Some(saved) => resume(saved.clone(), &format!("{remarks}{unloaded}"), limits),
        None => {
            let greeting = format!("{remarks}{unloaded}Move with the arrows and type a digit.");
            let mut game = Game::new(puzzle);
            if let Start::At(progress, symbols) = start {
                game.go_to(&progress.position(game.puzzle(), &symbols)?).context("--progress")?;
            }
            Session::open(game, store.new_slot(), &greeting, limits)
        }
    }
}

pub(super) fn resume(saved: Saved, remarks: &str, limits: &Limits) -> Result<Session> {
    Session::open(saved.game, saved.slot, &format!("{remarks}Welcome back: this is where you left off."), limits)
}

pub(super) fn generate(order: NewGame, store: &Store, limits: &Limits) -> Result<Session> {
    let NewGame { rules, size, band, seed } = order;
    // A short seed is easy to pass on to a friend.
    let seed = seed.map_or_else(|| getrandom::u64().map(|random| random % 1_000_000), Ok)?;
    let puzzle = Request::for_kind(rules, size)?.with_band(band).generate(seed, 0, limits);
    let puzzle =
        puzzle.map_err(|cause| anyhow!("{size}x{size} {rules}, {band}: {cause}. Try another size or difficulty."))?;
    start(puzzle.with_label(Some(format!("{band}, seed {seed}"))), Start::Afresh, "", store, limits)
}
