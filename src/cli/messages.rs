//! What is written to stderr. A message that keeps coming is shown a few times and then only counted.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;

use super::exit::Exit;
use super::progress;
use super::style::{BAD, DOUBTFUL, STRONG, Styling, grouped, printable};

pub static NO_SOLUTION: Topic = Topic::new(Level::Warning, Exit::Improper, "puzzles have no solution");
pub static SEVERAL_SOLUTIONS: Topic = Topic::new(Level::Warning, Exit::Improper, "puzzles have several solutions");
/// For a command that is content with any solution.
pub static NOT_UNIQUE: Topic = Topic { exit: Exit::Success, ..SEVERAL_SOLUTIONS };
pub static TIMED_OUT: Topic = Topic::new(Level::Warning, Exit::GaveUp, "puzzles timed out");

/// How grave a message is. `--quiet` leaves only errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Note,
    Warning,
    Error,
}

impl Level {
    /// The text under this level's heading, safe to print.
    pub fn headed(self, text: &dyn Display) -> String {
        let (style, word) = match self {
            Self::Note => (STRONG, "note"),
            Self::Warning => (DOUBTFUL, "warning"),
            Self::Error => (BAD, "error"),
        };
        let text = text.to_string().lines().map(printable).join("\n  ");
        format!("{}: {text}", Styling::of(&io::stderr()).paint(style, word))
    }
}

/// A kind of message, which may come once for each puzzle. Each is a `static`, and is known by its address.
#[derive(Debug)]
pub struct Topic {
    pub level: Level,
    /// The exit status of a run in which it comes up.
    pub exit: Exit,
    /// What follows the count in the summary, as "puzzles have no solution".
    summary: &'static str,
}

impl Topic {
    pub const fn new(level: Level, exit: Exit, summary: &'static str) -> Self {
        Self { level, exit, summary }
    }

    /// A finished message about a place in the input.
    pub fn message(&self, place: &dyn Display, text: &dyn Display) -> String {
        self.level.headed(&format_args!("{place}: {text}"))
    }

    fn most_shown(&self) -> u64 {
        if self.level == Level::Error { 10 } else { 5 }
    }
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// How often each topic has come up.
#[derive(Default)]
struct TopicCounts(Vec<(&'static Topic, u64)>);

impl TopicCounts {
    /// Counts some more, and gives the total.
    fn add(&mut self, topic: &'static Topic, more: u64) -> u64 {
        let place = self.0.iter().position(|&(known, _)| known == topic).unwrap_or_else(|| {
            self.0.push((topic, 0));
            self.0.len() - 1
        });
        self.0[place].1 += more;
        self.0[place].1
    }

    fn of(&self, topic: &Topic) -> u64 {
        self.0.iter().find(|&&(known, _)| known == topic).map_or(0, |&(_, count)| count)
    }

    fn take_from(&mut self, other: &mut Self) {
        for (topic, count) in other.0.drain(..) {
            self.add(topic, count);
        }
    }
}

/// About how many bytes a message takes.
const MESSAGE_SIZE: usize = 256;

enum Worded {
    Finished(&'static Topic, String),
    /// A place and a text, for [`Messages::show_once`].
    Once(&'static Topic, String, String),
    Verbatim(String),
}

/// Messages that wait for their turn to be shown.
#[derive(Default)]
pub struct Log {
    worded: Vec<Worded>,
    unworded: TopicCounts,
    unprinted: TopicCounts,
    /// All that it has ever held. Only its first few of a topic can be among the first few of the run.
    logged: TopicCounts,
}

impl Log {
    /// Adds a message, which is worded only if it may be shown.
    pub fn add(&mut self, topic: &'static Topic, message: &dyn Fn() -> String) {
        if self.logged.add(topic, 1) <= topic.most_shown() {
            self.worded.push(Worded::Finished(topic, message()));
        } else {
            self.unworded.add(topic, 1);
        }
    }

    /// Adds a message that is left out if the same text came at another place.
    pub fn add_once(&mut self, topic: &'static Topic, place: &dyn Display, text: &str) {
        self.worded.push(Worded::Once(topic, place.to_string(), text.to_owned()));
    }

    /// Counts a topic that the output itself speaks of.
    pub fn add_unprinted(&mut self, topic: &'static Topic) {
        self.unprinted.add(topic, 1);
    }

    /// Adds a text that the user asked for, and so is never left out.
    pub fn add_verbatim(&mut self, text: String) {
        self.worded.push(Worded::Verbatim(text));
    }

    pub fn size(&self) -> usize {
        self.worded.len() * MESSAGE_SIZE
    }
}

/// The messages of one run, from which its exit status follows.
#[derive(Default)]
pub struct Messages {
    quiet: bool,
    /// Those that were meant for stderr, and those that were shown there.
    printed: TopicCounts,
    shown: TopicCounts,
    shown_once: Vec<String>,
    unprinted: TopicCounts,
}

impl Messages {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, ..Self::default() }
    }

    /// Prints a finished message, unless its topic has come up too often.
    pub fn show(&mut self, topic: &'static Topic, message: &str) {
        if self.admits(topic) {
            print(message);
        }
    }

    /// Prints a message about a place, and only counts it if the same text has been shown.
    pub fn show_once(&mut self, topic: &'static Topic, place: &dyn Display, text: &str) {
        if self.shown_once.iter().any(|shown| shown == text) {
            self.printed.add(topic, 1);
        } else if self.admits(topic) {
            self.shown_once.push(text.to_owned());
            print(&topic.message(place, &text));
        }
    }

    /// Counts a message, and says whether to show it.
    fn admits(&mut self, topic: &'static Topic) -> bool {
        self.printed.add(topic, 1);
        let is_shown = self.is_wanted(topic) && self.shown.of(topic) < topic.most_shown();
        self.shown.add(topic, is_shown.into());
        is_shown
    }

    /// Shows what a log holds, and empties it.
    pub fn show_log(&mut self, log: &mut Log) {
        for message in log.worded.drain(..) {
            match message {
                Worded::Finished(topic, message) => self.show(topic, &message),
                Worded::Once(topic, place, text) => self.show_once(topic, &place, &text),
                Worded::Verbatim(text) => print(&text),
            }
        }
        self.printed.take_from(&mut log.unworded);
        self.unprinted.take_from(&mut log.unprinted);
    }

    /// Gives the total of each topic that was not shown in full.
    pub fn summarise(&self) {
        for &(topic, total) in &self.printed.0 {
            let shown = self.shown.of(topic);
            if total > shown && self.is_wanted(topic) {
                print(&topic.level.headed(&format_args!("{} {} ({shown} shown)", grouped(total), topic.summary)));
            }
        }
    }

    pub fn count(&self, topic: &Topic) -> u64 {
        self.printed.of(topic) + self.unprinted.of(topic)
    }

    pub fn exit(&self) -> Exit {
        self.printed.0.iter().chain(&self.unprinted.0).map(|(topic, _)| topic.exit).max().unwrap_or_default()
    }

    fn is_wanted(&self, topic: &Topic) -> bool {
        !self.quiet || topic.level == Level::Error
    }
}

pub fn error(text: impl Display) {
    print(&Level::Error.headed(&text));
}

/// Prints a note about the whole run, unless that is quiet.
pub fn note(quiet: bool, text: impl Display) {
    if !quiet {
        print(&Level::Note.headed(&text));
    }
}

/// Likewise, a warning.
pub fn warn(quiet: bool, text: impl Display) {
    if !quiet {
        print(&Level::Warning.headed(&text));
    }
}

/// Prints a line as it is. If stderr cannot be written, there is nowhere to say so.
pub fn print(line: &str) {
    let _ = progress::suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
}
