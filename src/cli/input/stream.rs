//! All the inputs of a run as one stream of records.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::vec;

use anyhow::{Result, bail};
use same_file::Handle;
use sumoku::Limits;
use sumoku::format::{Columns, ReadOptions, Reader};
use sumoku::load::Loader;

use super::classics::Classics;
use super::entry::Place;
use super::fault::{Cause, Fault};
use super::item::{Framed, Item};
use super::pipe::Pipe;
use super::source::Source;
use crate::cli::flags::{InputFlags, ensure_blocks_apply};
use crate::cli::messages;

/// How many records of each file are read ahead to learn its columns.
const PREVIEWED_RECORDS: usize = 1000;

pub struct Stream {
    options: ReadOptions,
    limits: Limits,
    upcoming: vec::IntoIter<Source>,
    current: Option<OpenSource>,
    next_index: u64,
    /// The bytes of all the sources, if each has a length, and of those that are finished.
    total_length: Option<u64>,
    finished_length: u64,
    is_gauged: bool,
    reports_idle: bool,
}

struct OpenSource {
    name: Arc<str>,
    length: Option<u64>,
    reader: Reader<Box<dyn Read + Send>>,
    gauge: Arc<Gauge>,
    /// The line of the latest record; 0 before the first.
    line: u64,
}

impl Stream {
    /// Refuses to read the file that the run writes: the one named, or else stdout.
    pub fn open(flags: &InputFlags, output: Option<&Path>) -> Result<Self> {
        ensure_blocks_apply(flags.rules, flags.block)?;
        let sources = Source::list(flags)?;
        if let Some(source) = output_file(output).and_then(|file| sources.iter().find(|source| source.is(&file))) {
            bail!("{} is also the output, and its puzzles would be lost: write to another file", source.name);
        }
        Ok(Self::new(sources, flags.read_options()))
    }

    /// A stream of texts that the program holds, each with its name.
    pub fn of_texts(texts: &[(&str, &str)], options: ReadOptions) -> Self {
        Self::new(texts.iter().map(|&(name, text)| Source::pasted(name, text.to_owned())).collect(), options)
    }

    fn new(sources: Vec<Source>, options: ReadOptions) -> Self {
        let total_length = sources.iter().map(|source| source.length).sum();
        let upcoming = sources.into_iter();
        Self {
            options,
            limits: Limits::default(),
            upcoming,
            current: None,
            next_index: 0,
            total_length,
            finished_length: 0,
            is_gauged: false,
            reports_idle: false,
        }
    }

    /// Bounds the reading of each picture that it gives as an iterator.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// A loader for its records.
    pub fn loader(&self) -> Loader {
        Loader::new(&self.options)
    }

    /// Whether somebody will type the input.
    pub fn is_typed(&self) -> bool {
        self.upcoming.as_slice().iter().any(Source::is_keyboard)
    }

    /// Shows the columns of the first records of each input that is yet to be opened and can be read twice.
    pub fn preview_columns(&self, see: &mut dyn FnMut(&Columns)) {
        for bytes in self.upcoming.as_slice().iter().filter_map(Source::preview) {
            let mut reader = Reader::new(bytes, self.options.clone());
            let frames = std::iter::from_fn(|| reader.next_frame()).take(PREVIEWED_RECORDS);
            for frame in frames.filter(|frame| !frame.is_picture()) {
                match frame.parse() {
                    Ok(record) => see(record.columns()),
                    Err(error) => see(error.columns()),
                }
            }
        }
    }

    /// Has a pause in a pipe end a record, so that a caller who waits is answered.
    pub fn converse(&mut self) {
        self.reports_idle = true;
    }

    /// Starts to keep track of [`share_read`](Self::share_read), which costs a little.
    pub fn gauge(&mut self) {
        self.is_gauged = self.total_length.is_some();
    }

    /// How much of the input lies before the latest record, if that is known.
    pub fn share_read(&self) -> Option<f64> {
        let current = self.current.as_ref().map_or(0.0, |open| open.gauge.bytes_before(open.line));
        let total = self.total_length.filter(|_| self.is_gauged)?;
        Some((self.finished_length as f64 + current) / total.max(1) as f64)
    }

    /// Appends the plain classic lines that come next and are at hand, and gives their number.
    pub fn read_classics(&mut self, into: &mut Classics, most: usize, ignores_fields: bool) -> Option<usize> {
        let (open, before, grids) = (self.current.as_mut()?, into.grids.len(), &mut into.grids);
        let line = if ignores_fields {
            open.reader.extract_classic(grids, most)
        } else {
            open.reader.read_classic(grids, most)
        }?;
        let count = grids.len() - before;
        into.start_run(before, self.next_index, Place { source: Arc::clone(&open.name), line });
        self.next_index += count as u64;
        open.line = line + count as u64 - 1;
        Some(count)
    }

    /// The next record or fault, not yet parsed. Unless it `blocks`, it gives `None` in place of waiting.
    pub fn next_framed(&mut self, blocks: bool) -> Option<Framed> {
        loop {
            let Some(open) = &mut self.current else {
                self.upcoming.as_slice().first().filter(|next| blocks || next.length.is_some())?;
                let source = self.upcoming.next()?;
                match self.start(source) {
                    Ok(()) => continue,
                    Err(fault) => return Some(Err(fault).into()),
                }
            };
            if !blocks && open.length.is_none() && !open.reader.is_ready() {
                return None;
            }
            if let Some(item) = open.next(&mut self.next_index) {
                return Some(item);
            }
            let OpenSource { name, length, line, .. } = self.current.take()?;
            self.finished_length += length.unwrap_or(0);
            if line == 0 {
                return Some(Err(Fault { source: name, cause: Cause::NoPuzzle }).into());
            }
        }
    }

    fn start(&mut self, source: Source) -> Result<(), Fault> {
        let (name, length, gauge) = (Arc::clone(&source.name), source.length, Arc::<Gauge>::default());
        let unreadable =
            |error: std::io::Error| Fault { source: name.clone(), cause: Cause::Unreadable(error.to_string()) };
        let is_keyboard = source.is_keyboard();
        let mut bytes = source.open().map_err(unreadable)?;
        if is_keyboard {
            messages::print("Type or paste a puzzle. Finish it with a blank line, and end with Ctrl-D.");
        }
        if self.reports_idle && length.is_none() {
            bytes = Box::new(Pipe::new(bytes, is_keyboard).map_err(unreadable)?);
        }
        let reader = Reader::new(if self.is_gauged { gauge.attach(bytes) } else { bytes }, self.options.clone());
        self.current = Some(OpenSource { name, length, reader, gauge, line: 0 });
        Ok(())
    }
}

impl Iterator for Stream {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.next_framed(true).map(|framed| framed.parse(&self.limits))
    }
}

impl OpenSource {
    fn next(&mut self, next_index: &mut u64) -> Option<Framed> {
        let (frame, source, index) = (self.reader.next_frame()?, Arc::clone(&self.name), *next_index);
        self.line = frame.line();
        if let Some(error) = frame.io_error() {
            return Some(Err(Fault { source, cause: Cause::Unreadable(error.to_string()) }).into());
        }
        *next_index += 1;
        Some(Framed::Record { index, source, frame })
    }
}

/// The existing regular file that the output goes to, if it goes to one.
fn output_file(path: Option<&Path>) -> Option<Handle> {
    match path.filter(|&path| path != Path::new("-")) {
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok())?,
        None => Handle::stdout().ok().filter(|stdout| stdout.as_file().metadata().is_ok_and(|file| file.is_file())),
    }
}

/// How much of a stream has been read. The reader runs ahead of the work, so bytes alone would say too much.
#[derive(Default)]
struct Gauge {
    bytes: AtomicU64,
    lines: AtomicU64,
}

impl Gauge {
    /// The same stream, with its bytes and lines counted.
    fn attach(self: &Arc<Self>, stream: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
        Box::new(Gauged { stream, gauge: Arc::clone(self) })
    }

    /// About how many bytes lie before a line.
    fn bytes_before(&self, line: u64) -> f64 {
        let share = line.saturating_sub(1) as f64 / self.lines.load(Relaxed).max(1) as f64;
        share.min(1.0) * self.bytes.load(Relaxed) as f64
    }
}

struct Gauged {
    stream: Box<dyn Read + Send>,
    gauge: Arc<Gauge>,
}

impl Read for Gauged {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.gauge.bytes.fetch_add(length as u64, Relaxed);
        self.gauge.lines.fetch_add(memchr::memchr_iter(b'\n', &buffer[..length]).count() as u64, Relaxed);
        Ok(length)
    }
}
