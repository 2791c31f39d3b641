//! The trained networks. `examples/train` writes their weights.

use std::sync::LazyLock;

use crate::picture::vision::design::{digit, label, notes, wall};
use crate::picture::vision::network::Network;
use crate::picture::vision::point::Frame;

pub static DIGIT: LazyLock<Network> =
    LazyLock::new(|| digit::network().with_weights(include_bytes!("../weights/digit.bin")));
pub static LABEL: LazyLock<Network> =
    LazyLock::new(|| label::network().with_weights(include_bytes!("../weights/label.bin")));
pub static NOTES: LazyLock<Network> =
    LazyLock::new(|| notes::network().with_weights(include_bytes!("../weights/notes.bin")));
pub static WALL: LazyLock<Network> =
    LazyLock::new(|| wall::network().with_weights(include_bytes!("../weights/wall.bin")));

/// The outputs of `look` at a cell. Unless they are sure, four more looks, `shift` cells aside, are averaged with them.
pub fn averaged(
    cell: Frame,
    shift: f32,
    look: &dyn Fn(Frame) -> Vec<f32>,
    is_sure: &dyn Fn(&[f32]) -> bool,
) -> Vec<f32> {
    let mut outputs = look(cell);
    if !is_sure(&outputs) {
        for (right, down) in [(shift, shift), (shift, -shift), (-shift, shift), (-shift, -shift)] {
            outputs.iter_mut().zip(look(cell.part(right, down, 1.0, 1.0))).for_each(|(total, output)| *total += output);
        }
        outputs.iter_mut().for_each(|total| *total /= 5.0);
    }
    outputs
}

/// Whether one class has more than 99% of the probability.
pub fn is_sure(costs: &[f32]) -> bool {
    costs.iter().any(|&cost| cost < 0.01)
}
