//! The game in the terminal. [`App`] turns events into changes of a [`Game`](sumoku::game::Game), and `view` draws it.

mod app;
#[cfg(test)]
#[path = "../../../tests/common/games.rs"]
mod games;
mod job;
mod keys;
mod layout;
mod menu;
pub mod opening;
mod session;
mod store;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub use self::app::App;
use self::app::Scene;
pub use self::job::{BUSY_DELAY, BackgroundJob};
pub use self::session::{Session, Unsolvable};
pub use self::store::Store;
use self::terminal::{Input, Screen};
pub use self::theme::Theme;

/// Plays until the player quits or a signal ends the run. Gives a last word on the game, if one was open.
pub fn run(mut app: App) -> Result<Option<String>> {
    let outcome = interact(&mut app).context("cannot use the terminal");
    let Scene::Play(mut session) = app.scene else { return outcome.map(|()| None) };
    session.save().and(outcome)?;
    let time = view::clock(session.game.stats.time);
    Ok(Some(match session.game.is_won() {
        true => format!("Solved in {time}."),
        false => format!("Saved at {time}. Run `sumoku play` to continue."),
    }))
}

fn interact(app: &mut App) -> io::Result<()> {
    let inputs = terminal::listen()?;
    let mut screen = Screen::take_over()?;
    let mut clock = Instant::now();
    let mut is_stale = true;
    while !app.has_quit {
        if is_stale {
            screen.0.draw(|frame| view::draw(app, frame))?;
        }
        let input = inputs.recv_timeout(app.time_to_next_change().unwrap_or(Duration::MAX));
        let (was_busy, shown_time) = (app.busy_with(), app.shown_time());
        let now = Instant::now();
        app.pass_time(now - std::mem::replace(&mut clock, now));
        is_stale = (was_busy, shown_time) != (app.busy_with(), app.shown_time());
        match input {
            Ok(Input::Event(event)) => is_stale |= app.handle(event),
            Ok(Input::End) => break,
            Err(_) => {}
        }
    }
    Ok(())
}
