//! The end of the pipeline, where results reach the destination and messages reach stderr.

use std::mem;
use std::ops::ControlFlow;

use anyhow::Result;
use sumoku::format::Symbols;

use super::results::{Results, Seen};
use crate::cli::destination::Destination;
use crate::cli::exit::Exit;
use crate::cli::flags::{OutputFlags, OutputFormat};
use crate::cli::messages::{self, Messages};
use crate::cli::progress::Progress;
use crate::cli::report::{self, InputColumns, Rendered, Schema, Table, Writer};

pub(super) struct Sink {
    pub(super) destination: Destination,
    pub(super) progress: Option<Progress>,
    pub(super) records: u64,
    messages: Messages,
    seen: Seen,
    has_answers: bool,
    is_incomplete: bool,
    failure: Option<anyhow::Error>,
}

impl Sink {
    pub(super) fn open(flags: &OutputFlags) -> Result<Self> {
        Ok(Self {
            destination: Destination::open(flags.path.as_deref())?,
            progress: None,
            records: 0,
            messages: Messages::new(flags.quiet),
            seen: Seen::default(),
            has_answers: false,
            is_incomplete: false,
            failure: None,
        })
    }

    /// Writes what `render` renders.
    pub(super) fn write(&mut self, render: &dyn Fn(&mut Rendered)) -> Result<()> {
        let mut rendered = Rendered::default();
        render(&mut rendered);
        self.write_rendered(&mut rendered)
    }

    /// Writes results and leaves them empty. It breaks if no more can or should follow.
    pub(super) fn take(&mut self, results: &mut Results) -> ControlFlow<()> {
        results.drop_repeats(&mut self.seen);
        self.failure = self.write_rendered(&mut results.rendered).err();
        let tally = mem::take(&mut results.tally);
        self.progress.iter().for_each(|progress| progress.advance(tally.records, tally.share));
        self.records += tally.records;
        self.has_answers |= tally.has_answers;
        self.is_incomplete |= tally.is_incomplete;
        if self.failure.is_some() || tally.is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Sums up the messages and completes the output, unless an old file would give way to a broken one.
    pub(super) fn finish(self) -> Result<Messages> {
        drop(self.progress);
        self.failure.map_or(Ok(()), Err)?;
        self.messages.summarise();
        let is_void = self.is_incomplete || (!self.has_answers && self.messages.exit() != Exit::Success);
        if is_void && self.destination.is_draft() {
            messages::error(format_args!("{} was not written", self.destination.name()));
        } else {
            self.destination.finish()?;
        }
        Ok(self.messages)
    }

    fn write_rendered(&mut self, rendered: &mut Rendered) -> Result<()> {
        if !rendered.bytes.is_empty() {
            self.destination.write(&rendered.bytes)?;
            rendered.bytes.clear();
        }
        self.messages.show_log(&mut rendered.log);
        Ok(())
    }
}

/// The output of a command whose results are [`Table`]s.
pub struct TableOutput {
    sink: Sink,
    writer: Box<dyn Writer>,
}

impl TableOutput {
    pub fn open(flags: &OutputFlags, format: Option<OutputFormat>, columns: &'static [&'static str]) -> Result<Self> {
        let mut sink = Sink::open(flags)?;
        let format = report::format_for(&sink.destination, format);
        let writer = report::writer(
            format,
            Schema::table(columns),
            InputColumns::default(),
            &Symbols::default(),
            &sink.destination,
        );
        sink.write(&|out| writer.header(out))?;
        Ok(Self { sink, writer })
    }

    pub fn write(&mut self, table: &dyn Table) -> Result<()> {
        self.sink.write(&|out| self.writer.table(table, out))
    }

    pub fn finish(self) -> Result<()> {
        self.sink.finish().map(drop)
    }
}
