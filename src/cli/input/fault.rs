//! Input that cannot be read, and how that is told.

use std::io;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Renderer, Snippet};
use sumoku::format::ReadError;

use super::entry::Entry;
use crate::cli::exit::Exit;
use crate::cli::messages::{Level, TIMED_OUT, Topic};
use crate::cli::style::Styling;

pub static BAD_RECORD: Topic = Topic::new(Level::Error, Exit::Failed, "records cannot be read");
static BAD_SOURCE: Topic = Topic::new(Level::Error, Exit::Failed, "inputs cannot be read");

/// Text that would be written although some of its bytes could not be decoded.
#[derive(Debug, thiserror::Error)]
#[error(
    "some of its text could not be decoded, and would be written damaged: name the input's encoding, as in \
     --encoding windows-1252 for what Excel saves"
)]
pub struct DamagedText;

impl DamagedText {
    /// Refuses output that holds such text from this entry.
    pub fn check(entry: &Entry, output: &str) -> Result<(), Self> {
        if entry.columns().is_some_and(|columns| columns.is_damaged(output)) { Err(Self) } else { Ok(()) }
    }
}

/// What is wrong with a part of the input that has this name.
pub struct Fault {
    pub source: Arc<str>,
    pub cause: Cause,
}

pub enum Cause {
    /// The record with this index is malformed, or is a picture whose time ran out.
    Record(u64, ReadError),
    /// The input cannot be opened, or broke off.
    Unreadable(String),
    NoPuzzle,
}

impl Fault {
    /// A record that was read, but may not be answered.
    pub fn refusing(entry: &Entry, error: ReadError) -> Self {
        Self { source: Arc::clone(&entry.place.source), cause: Cause::Record(entry.index, error) }
    }

    pub fn topic(&self) -> &'static Topic {
        match &self.cause {
            Cause::Record(_, error) if error.is_interrupted() => &TIMED_OUT,
            Cause::Record(..) => &BAD_RECORD,
            Cause::Unreadable(_) | Cause::NoPuzzle => &BAD_SOURCE,
        }
    }

    /// The whole message, ready to print.
    pub fn message(&self) -> String {
        let source = &self.source;
        match &self.cause {
            Cause::Record(_, error) if !error.text().is_empty() => annotated(source, error),
            Cause::Record(_, error) => {
                let help = error.help().map_or(String::new(), |help| format!("\nhelp: {help}"));
                self.topic()
                    .message(&format_args!("{source}:{}", error.line()), &format_args!("{}{help}", error.cause()))
            }
            Cause::Unreadable(cause) => Level::Error.headed(&format_args!("cannot read {source}: {cause}")),
            Cause::NoPuzzle => Level::Error.headed(&format_args!("{source} holds no puzzle")),
        }
    }
}

/// The cause, over the line with the spot marked.
fn annotated(source: &str, error: &ReadError) -> String {
    let title = format!("{source}:{}: {}", error.line(), error.cause());
    let line = usize::try_from(error.line()).unwrap_or(usize::MAX);
    let snippet = Snippet::source(error.text()).line_start(line).annotation(AnnotationKind::Primary.span(error.span()));
    let help = error.help().map(|help| annotate_snippets::Level::HELP.message(help));
    let report = [annotate_snippets::Level::ERROR.primary_title(title).element(snippet).elements(help)];
    let renderer = if Styling::of(&io::stderr()) == Styling::Plain { Renderer::plain() } else { Renderer::styled() };
    let width = terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| usize::from(width.0));
    renderer.term_width(width.unwrap_or(annotate_snippets::renderer::DEFAULT_TERM_WIDTH)).render(&report)
}
