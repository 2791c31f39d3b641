//! A picture's reading, with its doubts for the player to resolve.

use serde::{Deserialize, Serialize};

use super::wire::{Draft, Fault, Result, indices, reply, sentence};
use crate::Limits;
use crate::format::ReadOptions;
use crate::picture::{self, Detail, Doubt, Reading};

type Corners = [[f32; 2]; 4];

#[derive(Deserialize)]
struct Request {
    confirmed: Vec<Detail>,
}

#[derive(Serialize)]
struct ReadingView {
    draft: Draft,
    doubts: Vec<DoubtView>,
    cells: Vec<Corners>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct DoubtView {
    read: Choice,
    alternatives: Vec<Choice>,
    cells: Vec<usize>,
    corners: Corners,
}

#[derive(Serialize)]
struct Choice {
    text: String,
    detail: Detail,
}

/// The reply to a request for the picture in `file`.
pub fn read_picture(request: &str, file: &[u8]) -> String {
    reply(read(request, file))
}

/// The player sees every reading beside its picture before playing it, so what the gate would refuse is a warning here.
fn read(request: &str, file: &[u8]) -> Result<ReadingView> {
    let Request { confirmed } = serde_json::from_str(request)?;
    let reading = picture::read(file, &ReadOptions::default(), &confirmed, &Limits::default())
        .map_err(|error| Fault::with_help(&error.to_string(), error.help()))?;
    let Reading { puzzle, position, doubts, objections, unapplied, .. } = &reading;
    let choice = |&detail: &Detail| Choice { text: detail.to_string(), detail };
    let doubt_view = |doubt: &Doubt| DoubtView {
        read: choice(&doubt.read),
        alternatives: doubt.alternatives.iter().map(choice).collect(),
        cells: indices(puzzle, doubt.read.cells()),
        corners: doubt.corners,
    };
    let unapplied = unapplied.iter().map(|what| format!("what may be a rule is not applied: {what}"));
    Ok(ReadingView {
        draft: Draft::of(puzzle, Some(position))?,
        doubts: doubts.iter().map(doubt_view).collect(),
        cells: puzzle.geometry().cells().filter_map(|cell| reading.corners(cell)).collect(),
        warnings: objections.iter().cloned().chain(unapplied).map(|warning| sentence(&warning)).collect(),
    })
}
