//! What is said on stderr. A message that keeps coming is shown a few times and then only counted.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::Style;

use super::progress;
use super::style::{BAD, DOUBTFUL, STRONG, Styling, grouped, printable};

pub const NO_SOLUTION: Topic = Topic::new(Level::Warning, "puzzles have no solution");
pub const SEVERAL_SOLUTIONS: Topic = Topic::new(Level::Warning, "puzzles have several solutions");
pub const TIMED_OUT: Topic = Topic::new(Level::Warning, "puzzles timed out");

pub const UNSETTLED: &str = "timed out before it was known whether blocks apply; --rules says whether they do";

/// How grave a message is. `--quiet` leaves only errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Note,
    Warning,
    Error,
}

impl Level {
    fn heading(self) -> (Style, &'static str) {
        match self {
            Self::Note => (STRONG, "note"),
            Self::Warning => (DOUBTFUL, "warning"),
            Self::Error => (BAD, "error"),
        }
    }

    /// The text under this level's heading, safe to print.
    pub fn headed(self, text: impl Display) -> String {
        let (style, word) = self.heading();
        let lines: Vec<String> = text.to_string().lines().map(|line| printable(line).into_owned()).collect();
        format!("{}: {}", Styling::of(&io::stderr()).paint(style, word), lines.join("\n  "))
    }
}

/// A kind of message, which may come once for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    level: Level,
    /// What follows the count in the summary, as "puzzles have no solution".
    summary: &'static str,
}

impl Topic {
    pub const fn new(level: Level, summary: &'static str) -> Self {
        Self { level, summary }
    }

    /// A finished message about a place in the input.
    pub fn message(self, place: impl Display, text: impl Display) -> String {
        self.level.headed(format_args!("{place}: {text}"))
    }

    /// How many of its messages are shown in full.
    pub fn most_shown(self) -> u64 {
        if self.level == Level::Error { 10 } else { 5 }
    }
}

/// How often each topic has come up.
#[derive(Default)]
pub struct Tally(Vec<(Topic, u64)>);

impl Tally {
    /// Counts some more, and gives the total.
    pub fn add(&mut self, topic: Topic, more: u64) -> u64 {
        // Comparing addresses first keeps this cheap enough to do for every puzzle.
        let is_same = |known: &Topic| std::ptr::eq(known.summary, topic.summary) || *known == topic;
        let place = self.0.iter().position(|(known, _)| is_same(known)).unwrap_or_else(|| {
            self.0.push((topic, 0));
            self.0.len() - 1
        });
        self.0[place].1 += more;
        self.0[place].1
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (Topic, u64)> {
        self.0.drain(..)
    }
}

/// The messages of one run.
pub struct Messages {
    quiet: bool,
    tally: Tally,
}

impl Messages {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, tally: Tally::default() }
    }

    /// Prints a finished message, unless its topic has come up too often.
    pub fn show(&mut self, topic: Topic, message: &str) {
        if self.tally.add(topic, 1) <= topic.most_shown() && self.is_wanted(topic) {
            print(message);
        }
    }

    /// Counts messages that were never worded.
    pub fn count(&mut self, topic: Topic, unworded: u64) {
        self.tally.add(topic, unworded);
    }

    /// Gives the total of each topic that was not shown in full.
    pub fn summarise(&self) {
        for &(topic, total) in &self.tally.0 {
            if total > topic.most_shown() && self.is_wanted(topic) {
                let (total, shown) = (grouped(total), topic.most_shown());
                print(&topic.level.headed(format_args!("{total} {} (the first {shown} are shown)", topic.summary)));
            }
        }
    }

    fn is_wanted(&self, topic: Topic) -> bool {
        !self.quiet || topic.level == Level::Error
    }
}

/// Prints an error.
pub fn error(text: impl Display) {
    print(&Level::Error.headed(text));
}

/// Prints a line as it is. If stderr cannot be written, there is nowhere to say so.
pub fn print(line: &str) {
    let _ = progress::suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
}
