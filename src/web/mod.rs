//! What the page in `web/` calls. A request and its reply are JSON, whose types `web/src/engine/protocol.ts` mirrors.
//!
//! A request carries its own puzzle or saved game, so the page cancels work by ending the worker, and loses nothing. A
//! cell is its index in reading order, and 0 stands for no digit. A reply is `{"ok": …}`, or `{"error": "…"}` with a
//! sentence for the player.
//!
//! This interface changes with the page, and is not stable.

mod board;
mod check;
mod edit;
mod help;
mod open;
mod picture;
mod play;
#[cfg(test)]
mod tests;
mod wire;

use serde::Deserialize;

use self::edit::Edit;
use self::help::Explainer;
use self::open::Order;
pub use self::picture::read_picture;
use self::play::Move;
use self::wire::{Draft, Fault, reply};
use crate::format;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
enum Request {
    Catalogue,
    Open {
        number: usize,
    },
    Generate(Order),
    Blank {
        size: usize,
    },
    Edit {
        #[serde(flatten)]
        draft: Draft,
        #[serde(flatten)]
        edit: Edit,
    },
    Check {
        puzzle: String,
    },
    Start(Draft),
    Play {
        save: String,
        seconds: Option<u64>,
        #[serde(flatten)]
        next: Move,
    },
    Hint {
        save: String,
    },
    FindMistakes {
        save: String,
    },
    Step {
        save: String,
        number: usize,
    },
    Link {
        puzzle: String,
    },
    Print {
        save: String,
    },
}

/// Answers every request but that for a picture, which is [a module of its own](read_picture) so that it can be fetched later.
#[derive(Debug, Default)]
pub struct Engine {
    explainer: Explainer,
}

impl Engine {
    /// The reply to a request. `file` holds the bytes that `open` reads.
    pub fn call(&mut self, request: &str, file: &[u8]) -> String {
        match serde_json::from_str(request) {
            Err(error) => reply::<()>(Err(Fault::from(error))),
            Ok(Request::Catalogue) => reply(Ok(open::catalogue())),
            Ok(Request::Open { number }) => reply(open::open(file, number)),
            Ok(Request::Generate(order)) => reply(open::generate(&order)),
            Ok(Request::Blank { size }) => reply(open::blank(size)),
            Ok(Request::Edit { draft, edit }) => reply(edit::edit(&draft, edit)),
            Ok(Request::Check { puzzle }) => reply(check::check(&puzzle)),
            Ok(Request::Start(draft)) => reply(play::start(&draft)),
            Ok(Request::Play { save, seconds, next }) => reply(play::play(&save, seconds, next)),
            Ok(Request::Hint { save }) => reply(help::hint(&save)),
            Ok(Request::FindMistakes { save }) => reply(help::find_mistakes(&save)),
            Ok(Request::Step { save, number }) => reply(self.explainer.step(&save, number)),
            Ok(Request::Link { puzzle }) => reply(Ok(format::page_fragment(&puzzle))),
            Ok(Request::Print { save }) => reply(play::print(&save)),
        }
    }
}
