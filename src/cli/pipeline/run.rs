//! Wires the input, the workers and the output together.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail};
use sumoku::format::Symbols;
use sumoku::load::Loader;

use super::feeds::{InputFeed, NumberFeed};
use super::output::BatchOutput;
use super::pool::{self, Source, Worker};
use super::results::Results;
use super::sink::Sink;
use super::task::{AnyTask, RecordWorker, Task};
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat};
use crate::cli::input::{Framed, Stream};
use crate::cli::interrupt;
use crate::cli::messages::{self, Messages};
use crate::cli::progress::Progress;
use crate::cli::report::{self, InputColumns, Schema};

/// How a run went.
pub struct Totals {
    /// How many records were read, invalid ones included.
    pub records: u64,
    pub messages: Messages,
}

impl Totals {
    pub fn exit(&self) -> Exit {
        self.messages.exit()
    }
}

/// What one thread does with each batch.
type Work<'a, B> = Box<dyn FnMut(&mut B, &BatchOutput) + 'a>;

/// Runs a task over the input. `make_task` is called by each thread that gets work.
pub fn run<T: Task>(flags: &BatchFlags, shape: Schema, make_task: impl Fn() -> T + Sync) -> Result<Totals> {
    run_any(flags, shape, &|| Box::new(make_task()))
}

fn run_any<'a>(
    flags: &BatchFlags,
    shape: Schema,
    make_task: &(dyn Fn() -> Box<dyn AnyTask + 'a> + Sync),
) -> Result<Totals> {
    let mut stream = Stream::open(&flags.input, flags.output.path.as_deref())?.with_limits(flags.work.limits());
    let run = Run::open(flags, stream.is_typed())?;
    stream.converse();
    if run.sink.progress.is_some() {
        stream.gauge();
    }
    let writes_plain_lines = run.format == OutputFormat::Line && run.symbols.is_standard();
    let mut kept = InputColumns::default();
    if run.format == OutputFormat::Csv {
        stream.preview_columns(&mut |columns| kept.add(columns));
    }
    let peeked = stream.next().map(Framed::from);
    peeked.iter().filter_map(Framed::columns).for_each(|columns| kept.add(columns));
    run.map(
        InputFeed { peeked, stream, ignores_fields: shape.ignores_fields && writes_plain_lines },
        shape,
        kept,
        &|| {
            let mut worker =
                RecordWorker::new(make_task(), Loader::new(&flags.input.read_options()), writes_plain_lines);
            Box::new(move |records, output| worker.answer(records, output))
        },
    )
}

/// Runs a job for batches of the numbers below `count`, for a command that reads nothing.
pub fn run_numbers(
    flags: &BatchFlags,
    shape: Schema,
    count: u64,
    job: &(dyn Fn(Range<u64>, &BatchOutput) + Sync),
) -> Result<Totals> {
    let feed = NumberFeed { left: 0..count, threads: flags.work.threads().get() };
    Run::open(flags, false)?
        .map(feed, shape, InputColumns::default(), &|| Box::new(|numbers, output| job(numbers.clone(), output)))
}

struct Run<'a> {
    flags: &'a BatchFlags,
    format: OutputFormat,
    symbols: Symbols,
    sink: Sink,
}

impl<'a> Run<'a> {
    fn open(flags: &'a BatchFlags, is_typed: bool) -> Result<Self> {
        check_output_name(flags)?;
        let mut sink = Sink::open(&flags.output)?;
        sink.progress = Progress::start(flags.output.quiet || is_typed);
        interrupt::watch();
        Ok(Self {
            flags,
            format: report::format_for(&sink.destination, flags.format),
            symbols: flags.input.symbols(),
            sink,
        })
    }

    fn map<'w, S: Source>(
        self,
        source: S,
        shape: Schema,
        kept: InputColumns,
        make_work: &(dyn Fn() -> Work<'w, S::Batch> + Sync),
    ) -> Result<Totals> {
        let Self { flags, format, ref symbols, mut sink } = self;
        let writer = &*report::writer(format, shape, kept, symbols, &sink.destination);
        sink.write(&|out| writer.header(out))?;
        let cancel = interrupt::cancel_flag();
        // The threads are shared among the workers that are busy, so a hard puzzle gets those that are idle.
        let (threads, busy) = (flags.work.threads(), &Arc::new(AtomicUsize::new(0)));
        let limits = flags.work.limits().with_cancel_flag(Arc::clone(&cancel));
        let limits = &limits.with_threads(threads).with_threads_shared(Arc::clone(busy));
        let make_worker = || -> Worker<S::Batch, Results> {
            let mut work = make_work();
            Box::new(move |batch, load, outbox| {
                busy.fetch_add(1, Relaxed);
                work(batch, &BatchOutput { limits: limits.clone(), outbox, writer, symbols });
                busy.fetch_sub(1, Relaxed);
                let tally = &mut outbox.chunk().tally;
                (tally.records, tally.share) = (load.jobs, load.share);
                // An interrupted batch may lack results, so none may follow it.
                tally.is_last |= interrupt::is_requested();
            })
        };
        let mut take = |results: &mut Results| sink.take(results).map_break(|()| cancel.store(true, Relaxed));
        pool::map(source, threads, &make_worker, &mut take, &AtomicBool::new(false));
        interrupt::end_if_requested();
        Ok(Totals { records: sink.records, messages: sink.finish()? })
    }
}

/// Scripts rely on `line` as the default, whatever the file is called, but a person may expect the name to count.
fn check_output_name(flags: &BatchFlags) -> Result<()> {
    let Some(path) = flags.output.path.as_deref().filter(|_| flags.format.is_none()) else { return Ok(()) };
    let name = path.display();
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("pdf" | "svg") => bail!("{name} would get lines of text, not a drawing: `sumoku render` draws puzzles"),
        Some("csv") => {
            let advice = "--format csv writes a table, and keeps any other columns";
            messages::note(flags.output.quiet, format_args!("{name} gets one line for each puzzle; {advice}"));
        }
        _ => {}
    }
    Ok(())
}
