//! `sumoku normalize`.

use itertools::Itertools;
use sumoku::symmetry::{normalize, normalize_classic};
use sumoku::{Goal, Grid, Solver, Status, Strategy};

use crate::cli::exit::Exit;
use crate::cli::flags::BatchFlags;
use crate::cli::input::Classics;
use crate::cli::messages::{Level, Topic};
use crate::cli::pipeline::{self, BatchOutput, Job, Task};
use crate::cli::report::{Document, Key, Product, Record, Refusal, Report, Schema, Subject};
use crate::cli::style::printable;

static NO_NORMAL_FORM: Topic = Topic::new(Level::Error, Exit::Failed, "puzzles have no normal form");

/// Write one form for all equivalent puzzles (minlex for a classic)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sumoku normalize --unique puzzles.txt")]
pub struct Args {
    /// Keep only the first of equivalent puzzles, with its other columns
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(Args { unique, batch }: Args) -> anyhow::Result<Exit> {
    let shape = Schema { ignores_fields: !unique, ..Schema::records(&["normal", "status", "message"]) };
    Ok(pipeline::run(&batch, shape, || Normalizer { unique, solver: Strategy::Auto.solver() })?.exit())
}

struct Normalizer {
    unique: bool,
    solver: Box<dyn Solver + Send>,
}

impl Task for Normalizer {
    type Report = NormalForm;

    fn answer(&mut self, job: &mut Job) -> Result<NormalForm, Refusal> {
        let other_kind = "a puzzle with givens alone has a normal form only if it is a 9x9 Sudoku without diagonals";
        let puzzle = normalize(job.puzzle()).ok_or_else(|| match job.puzzle().as_classic() {
            Some(_) => Refusal::improper(Status::NoSolution),
            None => Refusal::invalid(&NO_NORMAL_FORM, other_kind.to_owned()),
        })?;
        let key = self.unique.then(|| Key::of(&puzzle));
        let mut normal = NormalForm { key, product: Product { puzzle, column: "normal" }, solution: None };
        if normal.keeps_fields() && stated_solution(&job.subject).is_some_and(|grid| job.puzzle().verify(grid).is_ok())
        {
            let answer = self.solver.solve(&normal.product.puzzle, Goal::FirstSolution, job.limits);
            normal.solution = Some(answer.solution.ok_or_else(|| Refusal::improper(answer.status))?);
        }
        Ok(normal)
    }

    fn answer_lines(&mut self, classics: &Classics, output: &BatchOutput) {
        let normal_forms = classics.grids().iter().map(normalize_classic).collect_vec();
        output.lines(classics, &normal_forms, |normal, results| match normal {
            Some(normal) => {
                results.keyed(self.unique.then(|| Key::of_classic(normal)), |out| out.line(normal.to_line()));
                None
            }
            None => Some(Refusal::improper(Status::NoSolution).into_line(&mut results.rendered)),
        });
    }
}

struct NormalForm {
    product: Product,
    key: Option<Key>,
    /// What takes the place of a solution among the input's fields, which would not fit the normal form.
    solution: Option<Grid>,
}

fn stated_solution<'a>(subject: &Subject<'a>) -> Option<&'a Grid> {
    subject.entry.record()?.solution()?.ok()
}

impl NormalForm {
    /// Under `--unique`, the input's other fields follow a classic line. After JSON they would spoil it.
    fn keeps_fields(&self) -> bool {
        self.key.is_some() && self.product.puzzle.as_classic().is_some()
    }
}

impl Report for NormalForm {
    fn line(&self, subject: &Subject) -> String {
        let values =
            subject.entry.columns().filter(|_| self.keeps_fields()).map_or(&[][..], |columns| columns.values());
        let is_solution = |value: &str| subject.symbols.read(value).ok().as_ref() == stated_solution(subject);
        let fields = values.iter().map(|value| match &self.solution {
            Some(solution) if is_solution(value) => subject.symbols.write(solution),
            _ => printable(&value.replace('\t', " ")).into_owned(),
        });
        [self.product.line(subject)].into_iter().chain(fields).join("\t")
    }

    fn record(&self, subject: &Subject) -> Record {
        self.product.record(subject)
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        self.product.document(subject, document);
    }

    fn product(&self, subject: &Subject) -> Option<String> {
        self.product.product(subject)
    }

    fn key(&self) -> Option<Key> {
        self.key
    }
}
