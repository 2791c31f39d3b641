//! What commands report, and a writer for each output format.
//!
//! A [`Report`] offers three views of one result: a line, the library's report as a [`Record`], and a [`Document`] for people. A [`Writer`]
//! renders the view that its format needs.

mod csv;
mod grid;
mod html;
mod json;
mod line;
mod problem;
mod product;
mod record;
mod refusal;
mod svg;
mod view;
mod writer;

use std::io;

use sumoku::format::Symbols;

pub use self::csv::InputColumns;
pub use self::problem::{Problem, Verdict};
pub use self::product::Product;
pub use self::record::Record;
pub use self::refusal::Refusal;
pub use self::view::{Document, Key, Report, Subject, Table};
pub use self::writer::{InvalidRecord, Rendered, Reported, Schema, Writer};
use super::destination::Destination;
use super::draw::Look;
use super::flags::OutputFormat;

const WIDEST_TEXT: usize = 100;

/// The format asked for, or else the usual one for the destination.
pub fn format_for(destination: &Destination, asked: Option<OutputFormat>) -> OutputFormat {
    asked.unwrap_or(if destination.is_terminal() { OutputFormat::Grid } else { OutputFormat::Line })
}

/// The writer of a format. `kept` are the input's columns that CSV keeps.
pub fn writer(
    format: OutputFormat,
    shape: Schema,
    kept: InputColumns,
    symbols: &Symbols,
    destination: &Destination,
) -> Box<dyn Writer> {
    let size = destination.is_terminal().then(|| terminal_size::terminal_size_of(io::stdout())).flatten();
    match format {
        OutputFormat::Grid => Box::new(grid::GridWriter {
            look: Look { styling: destination.styling(), symbols: symbols.clone() },
            width: size.map(|(width, _)| usize::from(width.0).min(WIDEST_TEXT)),
        }),
        OutputFormat::Html => Box::new(html::HtmlWriter),
        OutputFormat::Svg => Box::new(svg::SvgWriter),
        OutputFormat::Line => Box::new(line::LineWriter { is_spaced: shape.is_spaced }),
        OutputFormat::Json => Box::new(json::JsonWriter { columns: shape.columns }),
        OutputFormat::Csv => Box::new(csv::CsvWriter::new(shape, kept)),
    }
}
