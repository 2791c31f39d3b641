//! The blocks, jigsaw regions and diagonals, from the weights of the grid's lines and the shades of its cells.

use itertools::Itertools;

use crate::format::Settings;
use crate::model::CellIndex;
use crate::picture::evidence::{EdgeEvidence, Evidence, join};
use crate::picture::vision::plane::quantile;
use crate::{BlockShape, Geometry, GeometryError, PuzzleKind};

/// How much heavier than the other lines those between blocks or regions are, at the least.
const HEAVIER: f32 = 1.25;

/// The least difference in colour, as a share of white, by which a shade shows a region or a diagonal.
const FAINTEST_SHADE: f32 = 0.02;

/// The rules of a puzzle, apart from its clues.
#[derive(Clone)]
pub struct Variant {
    pub geometry: Geometry,
    /// Each cell's jigsaw region.
    pub regions: Option<Vec<CellIndex>>,
    /// Whether its cages are a KenKen's, and whether those show how their numbers are made.
    pub allows_repeats: bool,
    pub has_operators: bool,
}

/// The rules to try, likeliest first: those that the caller names, else those drawn, else all that the size allows.
pub fn variants(evidence: &Evidence, settings: &Settings) -> Result<Vec<Variant>, GeometryError> {
    let has_operators = evidence.has_operators();
    let latin = Variant {
        geometry: Geometry::latin(evidence.size)?.with_diagonals(settings.diagonal || has_diagonals(evidence)),
        regions: None,
        allows_repeats: has_operators || settings.rules == Some(PuzzleKind::KenKen),
        has_operators,
    };
    let with_blocks = |shape| latin.geometry.with_blocks(shape).map(|geometry| Variant { geometry, ..latin.clone() });
    let has_blocks = settings.rules.map(PuzzleKind::has_blocks);
    let has_heavy_walls = evidence.cages.is_some_and(|cages| cages.has_heavy_walls);
    if has_blocks == Some(false) {
        return Ok(vec![latin]);
    } else if let Some(shape) = settings.block {
        return Ok(vec![with_blocks(shape)?]);
    } else if let Some(regions) = jigsaw(evidence).filter(|_| !has_heavy_walls) {
        return Ok(vec![Variant { regions: Some(regions), ..latin }]);
    } else if let Some(shape) = drawn(evidence).filter(|_| !has_heavy_walls) {
        return Ok(vec![with_blocks(shape)?]);
    }
    let usual: Vec<_> = shapes(evidence.size).into_iter().map(with_blocks).try_collect()?;
    if has_blocks == Some(true) {
        return if usual.is_empty() { Err(GeometryError::NoBlockShape { size: evidence.size }) } else { Ok(usual) };
    }
    let mut variants = if has_operators || has_heavy_walls || are_irregular(evidence) { Vec::new() } else { usual };
    variants.push(latin.clone());
    if has_heavy_walls && !latin.allows_repeats {
        variants.push(Variant { allows_repeats: true, ..latin });
    }
    Ok(variants)
}

/// The shape that the heavy lines show, if any do.
fn drawn(evidence: &Evidence) -> Option<BlockShape> {
    let contrast = |&shape: &BlockShape| {
        let [between, within] = [true, false].map(|wanted| {
            let edges = evidence.edges.iter().filter(|edge| parts_blocks(evidence, edge, shape) == wanted);
            quantile(&edges.map(|edge| edge.weight).collect::<Vec<_>>(), if wanted { 0.3 } else { 0.5 })
        });
        (between / (within + 1.0), shape)
    };
    let best = shapes(evidence.size).iter().map(contrast).max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|&(contrast, _)| contrast > HEAVIER).map(|(_, shape)| shape)
}

/// The usual shape, and that on its side.
fn shapes(size: usize) -> Vec<BlockShape> {
    let Some(usual @ BlockShape { height, width }) = BlockShape::usual(size) else { return Vec::new() };
    if height == width { vec![usual] } else { vec![usual, BlockShape { height: width, width: height }] }
}

/// Each cell's region, if heavy lines or else colours divide the grid into equal regions that are not blocks.
fn jigsaw(evidence: &Evidence) -> Option<Vec<CellIndex>> {
    let by_colour = || divided(evidence, |edge| edge.shade_step, FAINTEST_SHADE).filter(|_| drawn(evidence).is_none());
    let by_lines = divided(evidence, |edge| edge.weight, 1.0);
    by_lines.or_else(|| divided(evidence, |edge| edge.contrary_weight, 1.0)).or_else(by_colour)
}

/// The jigsaw regions that the strongest edges make, if they do. A strength below `least` is noise.
fn divided(evidence: &Evidence, strength: fn(&EdgeEvidence) -> f32, least: f32) -> Option<Vec<CellIndex>> {
    let edges = evidence.edges.iter().sorted_by(|one, other| strength(one).total_cmp(&strength(other)));
    let lightest: Vec<_> = edges.map(|edge| edge.cells).collect();
    let regions = |open: usize| join(evidence.cells.len(), &lightest[..open], None);
    let counts: Vec<usize> = (0..lightest.len()).collect();
    let regions = regions(counts.partition_point(|&open| regions(open).iter().unique().count() > evidence.size));
    let is_wall = |edge: &EdgeEvidence| regions[edge.cells[0]] != regions[edge.cells[1]];
    let are_blocks = |shape| evidence.edges.iter().all(|edge| is_wall(edge) == parts_blocks(evidence, edge, shape));
    // In a Latin square, the lines of one direction may all be a little heavier.
    let turns = |step| evidence.edges.iter().any(|edge| is_wall(edge) && edge.cells[1] - edge.cells[0] == step);
    let [walls, others] = [true, false].map(|wanted| {
        let edges = evidence.edges.iter().filter(|edge| is_wall(edge) == wanted);
        quantile(&edges.map(strength).collect::<Vec<_>>(), if wanted { 0.1 } else { 0.7 })
    });
    let is_jigsaw = walls > HEAVIER * others.max(least)
        && regions.iter().counts().values().all(|&count| count == evidence.size)
        && turns(1)
        && turns(evidence.size)
        && !shapes(evidence.size).into_iter().any(are_blocks);
    is_jigsaw.then_some(regions)
}

/// Whether heavy lines run where no blocks end, and not where they do.
pub fn are_irregular(evidence: &Evidence) -> bool {
    let heavy: Vec<_> = evidence.edges.iter().filter(|edge| edge.heavy > 0.0).collect();
    let strays = |&shape: &BlockShape| heavy.iter().filter(|edge| !parts_blocks(evidence, edge, shape)).count();
    heavy.len() >= evidence.size
        && drawn(evidence).is_none()
        && shapes(evidence.size).iter().all(|shape| strays(shape) >= evidence.size)
}

pub fn parts_blocks(evidence: &Evidence, edge: &EdgeEvidence, shape: BlockShape) -> bool {
    let [one, other] = edge.cells.map(|index| shape.block_of(evidence.cell(index)));
    one != other
}

/// Whether both diagonals are shaded, or have a line along them.
fn has_diagonals(evidence: &Evidence) -> bool {
    let [beside, elsewhere] = [true, false].map(|wanted| {
        let edges = evidence.edges.iter().filter(|edge| borders_diagonals(evidence, edge) == wanted);
        quantile(&edges.map(|edge| edge.shade_step).collect::<Vec<_>>(), if wanted { 0.15 } else { 0.6 })
    });
    let is_shaded = beside > FAINTEST_SHADE + 2.0 * elsewhere;

    // A digit may hide the line in its cell.
    let (size, is_marked) = (evidence.size, |index: &CellIndex| evidence.cells[*index].marked > 0.0);
    let falling = (0..size).map(|row| row * size + row).filter(is_marked).count();
    let rising = (0..size).map(|row| row * size + size - 1 - row).filter(is_marked).count();
    let strays = (0..size * size).filter(|index| is_marked(index) && !is_on_diagonal(evidence, *index)).count();
    is_shaded || 4 * falling.min(rising) >= 3 * size && 2 * strays < size
}

pub fn is_on_diagonal(evidence: &Evidence, index: CellIndex) -> bool {
    let cell = evidence.cell(index);
    cell.row == cell.column || cell.row + cell.column == evidence.size - 1
}

pub fn borders_diagonals(evidence: &Evidence, edge: &EdgeEvidence) -> bool {
    is_on_diagonal(evidence, edge.cells[0]) != is_on_diagonal(evidence, edge.cells[1])
}
