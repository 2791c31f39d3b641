//! JSON or CSV records that are not about one puzzle each.

use super::csv::Row;
use super::{Field, json};
use crate::cli::flags::OutputFormat;

/// Words records that all have the same fields.
pub struct Records {
    columns: &'static [&'static str],
    /// `None` for JSON.
    csv: Option<csv_core::Writer>,
}

impl Records {
    /// Gives `None` for the formats that have no fields.
    pub fn new(format: OutputFormat, columns: &'static [&'static str]) -> Option<Self> {
        match format {
            OutputFormat::Grid | OutputFormat::Line => None,
            OutputFormat::Json => Some(Self { columns, csv: None }),
            OutputFormat::Csv => Some(Self { columns, csv: Some(csv_core::Writer::new()) }),
        }
    }

    /// What comes before the first record.
    pub fn header(&mut self) -> Vec<u8> {
        if self.csv.is_some() { self.record(self.columns.iter().map(|&name| name.into())) } else { Vec::new() }
    }

    /// One record, from its values in the order of the columns.
    pub fn record<'a>(&mut self, values: impl IntoIterator<Item = Field<'a>>) -> Vec<u8> {
        let mut bytes = Vec::new();
        let fields: Vec<(&str, Field)> = self.columns.iter().copied().zip(values).collect();
        match &mut self.csv {
            None => json::write_object(&mut bytes, fields.iter()),
            Some(writer) => {
                let mut row = Row::new(&mut bytes, writer);
                fields.iter().for_each(|(_, field)| row.field(field));
                row.end();
            }
        }
        bytes
    }
}
