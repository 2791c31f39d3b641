//! `sumoku check`.

mod json;
mod picture;
mod summary;

use itertools::Itertools;
use sumoku::diagnose::{Diagnosis, diagnose};
use sumoku::format::{Format, Symbols};
use sumoku::{Answer, ClassicGrid, Goal, Limits, Puzzle, Solver, Status, Strategy};

use self::summary::{Counts, Summary};
use crate::cli::exit::Exit;
use crate::cli::flags::{BatchFlags, OutputFormat};
use crate::cli::input::{Cause, Entry, Fault};
use crate::cli::messages::{self, Level, Topic, UNSETTLED};
use crate::cli::output::{Field, Sheet};
use crate::cli::pipeline::{self, Classics, Task};
use crate::cli::style::{BAD, FAINT, GOOD};
use crate::cli::verdict;

const WRONG_SOLUTION: Topic = Topic::new(Level::Error, "stated solutions are wrong");
const CUT_SHORT: Topic = Topic::new(Level::Warning, "diagnoses timed out");

/// Say whether a puzzle is right and, if it is not, where the mistake is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku check newspaper.killer")]
pub struct Args {
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let summary = &Summary::default();
    let exit = pipeline::run(&args.batch, || Check {
        solver: Strategy::Auto.solver(),
        answers: Vec::new(),
        counts: summary.counts(),
        has_input_flags: args.batch.input.reinterprets(),
    })?;
    if let Some(text) = summary.text().filter(|_| !args.batch.output.quiet) {
        messages::print(&text);
    }
    Ok(exit)
}

struct Check<'a> {
    solver: Box<dyn Solver + Send>,
    answers: Vec<Answer<ClassicGrid>>,
    counts: Counts<'a>,
    has_input_flags: bool,
}

/// Whether the solution that came with a puzzle is right, or why it is not.
type Stated = Option<Result<(), String>>;

impl Task for Check<'_> {
    const COLUMNS: &'static [&'static str] = &["rules", "status", "stated_solution", "message"];

    fn puzzle(&mut self, entry: &Entry, limits: &Limits, sheet: &mut Sheet) {
        let limits = limits.started();
        let diagnosis = diagnose(entry.puzzle(), &mut *self.solver, &limits);
        let stated = self.judge(entry, diagnosis.status(), None, sheet);
        if sheet.is_grid() {
            explain(entry, &diagnosis, &stated, self.has_input_flags, sheet);
        } else {
            let fields = json::fields(entry.puzzle(), &diagnosis, stated_word(&stated), &sheet.look().symbols);
            sheet.record(entry, "", &fields);
        }
        if !diagnosis.is_complete() && diagnosis.status() != Status::Interrupted && limits.watch().is_over() {
            sheet.say(CUT_SHORT, || (&entry.place, "the verdict stands, but its diagnosis timed out"));
            sheet.exit(Exit::GaveUp);
        }
    }

    fn puzzles(&mut self, entries: &[Entry], limits: &Limits, sheet: &mut Sheet) {
        if matches!(sheet.format(), OutputFormat::Grid | OutputFormat::Json) {
            return pipeline::one_by_one(self, entries, limits, sheet);
        }
        let puzzles: Vec<&Puzzle> = entries.iter().map(Entry::puzzle).collect();
        for (entry, answer) in entries.iter().zip(self.solver.solve_batch(&puzzles, Goal::Uniqueness, limits)) {
            let (status, has_solution) = (answer.status, answer.solution.is_some());
            let stated = self.judge(entry, status, answer.solution.as_ref(), sheet);
            let word = verdict::word(status);
            if sheet.format() == OutputFormat::Line {
                sheet.raw_line(word.as_bytes());
            } else {
                let message = verdict::message(entry.puzzle(), status, has_solution, &sheet.look().symbols);
                let stated = stated_word(&stated).into();
                sheet.record(
                    entry,
                    word,
                    &[("status", word.into()), ("stated_solution", stated), ("message", Field::optional(message))],
                );
            }
            verdict::warn_with(sheet, status, has_solution, "--format grid", || entry);
        }
    }

    fn classics(&mut self, classics: &Classics, limits: &Limits, sheet: &mut Sheet) {
        self.answers.clear();
        self.solver.solve_classic(classics.grids(), Goal::Uniqueness, limits, &mut self.answers);
        for (position, Answer { status, solution, .. }) in self.answers.iter().enumerate() {
            sheet.raw_line(verdict::word(*status).as_bytes());
            sheet.exit(verdict::exit(*status));
            verdict::warn_with(sheet, *status, solution.is_some(), "--format grid", || classics.entry(position));
            self.counts.add_verdict(*status);
        }
    }

    fn invalid(&mut self, fault: &Fault, sheet: &mut Sheet) {
        if matches!(fault.cause, Cause::Record(..)) {
            self.counts.add_invalid();
        }
        sheet.invalid(fault);
    }

    fn unsettled(&mut self, entry: &Entry, sheet: &mut Sheet) {
        self.counts.add_verdict(Status::Interrupted);
        sheet.unanswered(entry, verdict::word(Status::Interrupted), UNSETTLED);
    }
}

impl Check<'_> {
    /// Counts a verdict, and verifies the solution that came with the puzzle. `found` is known to be a solution.
    fn judge(&mut self, entry: &Entry, status: Status, found: Option<&sumoku::Grid>, sheet: &mut Sheet) -> Stated {
        self.counts.add_verdict(status);
        sheet.exit(verdict::exit(status));
        let stated = match entry.record()?.solution()? {
            Ok(grid) if Some(grid) == found => Ok(()),
            Ok(grid) => entry.puzzle().verify(grid).map_err(|violation| violation.to_string()),
            Err(error) => Err(error.cause().to_owned()),
        };
        self.counts.add_stated(stated.is_ok());
        if let Err(reason) = &stated {
            sheet.exit(Exit::Improper);
            if !sheet.is_grid() {
                sheet.say(WRONG_SOLUTION, || (&entry.place, format!("the stated solution is wrong: {reason}")));
            }
        }
        Some(stated)
    }
}

fn stated_word(stated: &Stated) -> Option<&'static str> {
    stated.as_ref().map(|stated| if stated.is_ok() { "right" } else { "wrong" })
}

/// The drawing, and under it the diagnosis in words.
fn explain(entry: &Entry, diagnosis: &Diagnosis, stated: &Stated, has_input_flags: bool, sheet: &mut Sheet) {
    sheet.heading(entry);
    sheet.draw(&picture::drawing(entry.puzzle(), diagnosis, &sheet.look().symbols));
    let text = diagnosis.text_with(|digit| sheet.look().symbols.symbol(digit, entry.puzzle().size()));
    let (verdict, rest) = text.split_once('\n').unwrap_or((&text, ""));
    sheet.paragraph(&sheet.paint(verdict::style(diagnosis.status()), verdict));
    rest.lines().for_each(|line| sheet.paragraph(line));
    if !diagnosis.open_cells().is_empty() {
        sheet.paragraph(&sheet.paint(FAINT, "Each cell in which they differ shows the digits that it can hold."));
    }
    if let Some(command) = settling_command(entry.puzzle(), diagnosis, &sheet.look().symbols) {
        let flags = if has_input_flags { ", with the same input flags" } else { "" };
        sheet.line(format_args!("To make it unique{flags}: {command}"));
    }
    match stated {
        None => {}
        Some(Ok(())) => sheet.line(sheet.paint(GOOD, "The stated solution is right.")),
        Some(Err(reason)) => {
            sheet.paragraph(&sheet.paint(BAD, format_args!("The stated solution is wrong: {reason}.")))
        }
    }
}

/// What to type to add the suggested givens.
fn settling_command(puzzle: &Puzzle, diagnosis: &Diagnosis, symbols: &Symbols) -> Option<String> {
    let suggested = diagnosis.suggested_givens().iter();
    let givens = suggested.map(|&(cell, digit)| format!("{cell}={}", symbols.symbol(digit, puzzle.size()))).join(",");
    let format = if puzzle.cages().is_empty() { Format::simplest_for(puzzle) } else { Format::Killer };
    (!givens.is_empty()).then(|| format!("sumoku convert --to {} --given {givens} FILE", format.name()))
}
