//! Where to guess: at the cell with the most conflicts, for its number of candidates.

use super::constraints::Constraints;
use crate::solver::simd::Lanes16;

/// A cell's rank has its index in these low bits, and above them the logarithm of its weight per candidate.
pub(super) const CELL_BITS: u32 = 7;

/// Steps of a rank to one doubling of the weight.
const STEPS_PER_DOUBLING: i32 = 12;

/// The rank of each cell, before its candidates are counted.
#[inline(always)]
pub(super) fn rank_cells<V: Lanes16>(constraints: &Constraints<V>, ranks: &mut [u16; 81], k: &[i64; 8]) {
    let mut weights = [0.1f32; 81];
    let groups = constraints.groups.iter().map(|group| (&group.cells[..], group.conflicts as f32));
    let balances =
        constraints.balances.iter().map(|balance| (&balance.cells[..], balance.conflicts as f32 * k[4] as f32 / 100.0));
    for (cells, conflicts) in groups.chain(balances) {
        let n = cells.len() as f32;
        let weight = k[1] as f32 / 100.0 / n
            + match k[2] {
                0 => conflicts,
                1 => conflicts / n,
                _ => conflicts / n / n,
            };
        for &cell in cells {
            weights[usize::from(cell)] += weight;
        }
    }
    // The bits of a positive float are close to its logarithm.
    let logarithms = weights.map(|weight| ((weight.to_bits() >> 8) as i32 * STEPS_PER_DOUBLING) >> 15);
    let highest = logarithms.iter().copied().fold(0, i32::max);
    for (cell, rank) in ranks.iter_mut().enumerate() {
        *rank = ((150 + logarithms[cell] - highest).max(0) as u16) << CELL_BITS | cell as u16;
    }
}

pub(super) fn bonus() -> [u8; 16] {
    let pw = 12 as f32;
    std::array::from_fn(|n| if n < 2 { 0 } else { (255.0 - pw * (n as f32).log2()) as u8 })
}
