//! Writing a puzzle as a typed map.

use itertools::Itertools;

use crate::format::text::{Unsupported, constraint_line, is_unprintable, rule_lines, unusual_blocks};
use crate::{Cell, Constraint, Puzzle, PuzzleKind};

/// The label of the cage that comes `index`th in reading order.
fn label(index: usize) -> String {
    let letters = ('a'..='z').chain('A'..='Z').collect_vec();
    let prefix = (index / letters.len()).checked_sub(1).map(|prefix| letters[prefix]);
    prefix.into_iter().chain([letters[index % letters.len()]]).collect()
}

/// The map's cages, each with its clue, and the constraints that it leaves for lines of their own.
fn cages(puzzle: &Puzzle) -> (Vec<(&[Cell], String)>, Vec<&Constraint>) {
    let sum = |sum: Option<u32>| sum.map_or("?".into(), |sum| sum.to_string());
    let mut cages = puzzle.cages().iter().map(|cage| (cage.cells(), sum(cage.sum()))).collect_vec();
    let mut others = Vec::new();
    for constraint in puzzle.constraints() {
        let is_free = |cell| !cages.iter().any(|(cells, _)| cells.contains(cell));
        if puzzle.kind() == PuzzleKind::KenKen && constraint.is_cage() && constraint.cells().iter().all(is_free) {
            let operator = constraint.operator().map_or("", |operator| operator.name());
            cages.push((constraint.cells(), sum(constraint.value()) + operator));
        } else {
            others.push(constraint);
        }
    }
    (cages, others)
}

fn heading(name: &str, text: &str) -> String {
    format!("{name}: {}", text.replace(is_unprintable, " ")).trim_end().into()
}

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    let (size, geometry, (cages, constraints)) = (puzzle.size(), puzzle.geometry(), cages(puzzle));
    let mut lines = Vec::from_iter(puzzle.label().map(|label| heading("title", label)));
    lines.extend(puzzle.author().map(|author| heading("author", author)));
    lines.extend(puzzle.notes().into_iter().flat_map(str::lines).map(|line| heading("notes", line)));
    lines.push(format!("rules: {}\nsize: {size}", puzzle.kind()));
    lines.extend(unusual_blocks(puzzle).map(|shape| format!("block: {shape}")));
    lines.extend(geometry.has_diagonals().then(|| "diagonal: yes".into()));

    let cage_of = geometry.cells().map(|cell| cages.iter().position(|(cells, _)| cells.contains(&cell))).collect_vec();
    let order = cage_of.iter().flatten().copied().unique().collect_vec();
    let labels = cage_of
        .iter()
        .map(|&cage| order.iter().position(|&own| Some(own) == cage).map_or(".".into(), label))
        .collect_vec();
    let is_spaced = labels.iter().any(|label| label.len() > 1);
    let givens = (!puzzle.givens().is_empty() || order.is_empty()).then(|| puzzle.givens().to_string());
    for (row, labels) in labels.chunks(size).enumerate() {
        let labels =
            if is_spaced { labels.iter().map(|label| format!("{label:2}")).join(" ") } else { labels.concat() };
        let givens = givens.as_ref().map_or(String::new(), |givens| format!("{}  ", &givens[row * size..][..size]));
        lines.push(givens + labels.trim_end());
    }
    let clues =
        order.iter().enumerate().map(|(index, &cage)| format!("{}={}", label(index), cages[cage].1)).collect_vec();
    lines.extend(clues.chunks(13).map(|line| line.join(" ")));

    if let Some(labels) = rule_lines::region_labels(puzzle) {
        lines.push("regions:".into());
        lines.extend((0..size).map(|row| labels[row * size..][..size].into()));
    }
    lines.extend(constraint_line::write(constraints, size));
    Ok(lines.join("\n"))
}
