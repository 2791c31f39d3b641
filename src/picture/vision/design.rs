//! What each of the three networks sees and says. The reader and the trainer share this file.

use std::ops::Range;

use super::network::Stage::{Convolution, Dense};
use super::network::{Dimensions, Network};
use super::plane::{Polarity, Pyramid, quantile};
use super::point::Frame;

/// Keeps the grain of blank paper from being stretched to the contrast of ink.
const CONTRAST_FLOOR: f32 = 12.0;

/// The ink in a window, with paper at 0 and the strongest ink near 1.
fn patch(pyramid: &Pyramid, window: Frame, shape: Dimensions, polarity: Polarity) -> Vec<f32> {
    let fine = pyramid.sample(window, 2 * shape.width, 2 * shape.height);
    let mut ink = Vec::with_capacity(shape.len());
    for rows in fine.chunks_exact(4 * shape.width) {
        let (upper, lower) = rows.as_chunks().0.split_at(shape.width);
        ink.extend(upper.iter().zip(lower).map(|([a, b], [c, d])| polarity.ink((a + b + c + d) / 4.0)));
    }
    let paper = quantile(&ink, 0.4);
    let contrast = ink.iter().copied().fold(paper, f32::max) - paper + CONTRAST_FLOOR;
    ink.iter_mut().for_each(|ink| *ink = ((*ink - paper) / contrast).max(-1.0));
    ink
}

/// The network that reads a cell's large digit.
pub mod digit {
    use super::*;

    const INPUT: Dimensions = Dimensions { width: 32, height: 32, channels: 1 };

    /// Scores for no digit, which includes pencil marks, and for 1 to 9.
    pub const VALUE: Range<usize> = 0..10;
    /// The log-odds that a digit is not upright print.
    pub const HANDWRITTEN: usize = 10;
    /// The log-odds of a line or a shape in the cell.
    pub const MARKED: usize = 11;

    pub fn network() -> Network {
        let stages = [
            Convolution { kernel: 4, stride: 2, channels: 16 },
            Convolution { kernel: 3, stride: 2, channels: 32 },
            Convolution { kernel: 3, stride: 1, channels: 32 },
            Convolution { kernel: 3, stride: 2, channels: 64 },
            Dense { channels: 96 },
            Dense { channels: 16 },
        ];
        Network::new(INPUT, &stages)
    }

    pub fn input(pyramid: &Pyramid, cell: Frame, polarity: Polarity) -> Vec<f32> {
        patch(pyramid, cell, INPUT, polarity)
    }
}

/// The network that finds and reads the sum in a cell's corner.
pub mod sum {
    use super::*;

    const INPUT: Dimensions = Dimensions { width: 32, height: 24, channels: 1 };

    /// Scores for the first digit, 0 to 9.
    pub const FIRST: Range<usize> = 0..10;
    /// Scores for the second digit, 0 to 9, and for none.
    pub const SECOND: Range<usize> = 10..21;
    /// The log-odds that there is a sum.
    pub const PRESENT: usize = 21;
    /// How the expected placement must be [`shifted`](Placement::shifted) to fit the sum.
    pub const SHIFT: Range<usize> = 22..25;

    /// Where sums are printed, in cells from the corner.
    #[derive(Clone, Copy, Debug)]
    pub struct Placement {
        pub left: f32,
        pub top: f32,
        pub height: f32,
    }

    impl Placement {
        /// Where to look first. Its window shows sums of every usual size and place.
        pub const USUAL: Self = Self { left: 0.08, top: 0.08, height: 0.21 };

        /// The steps are in heights, and the growth is a logarithm.
        pub fn shifted(self, [right, down, growth]: [f32; 3]) -> Self {
            let Self { left, top, height } = self;
            Self { left: left + right * height, top: top + down * height, height: height * growth.exp() }
        }
    }

    pub fn network() -> Network {
        let stages = [
            Convolution { kernel: 4, stride: 2, channels: 16 },
            Convolution { kernel: 3, stride: 2, channels: 32 },
            Convolution { kernel: 3, stride: 1, channels: 48 },
            Dense { channels: 96 },
            Dense { channels: 32 },
        ];
        Network::new(INPUT, &stages)
    }

    /// The window is scaled so that a sum where it is expected is 12 pixels high.
    pub fn input(pyramid: &Pyramid, cell: Frame, expected: Placement, polarity: Polarity) -> Vec<f32> {
        let pixel = expected.height / 12.0;
        let (width, height) = (INPUT.width as f32 * pixel, INPUT.height as f32 * pixel);
        let window = cell.part(expected.left - 5.0 * pixel, expected.top - 6.0 * pixel, width, height);
        patch(pyramid, window, INPUT, polarity)
    }
}

/// The network that looks at the edge between a cell and the one to its left.
pub mod wall {
    use super::*;

    const INPUT: Dimensions = Dimensions { width: 32, height: 24, channels: 1 };

    /// The log-odds that a cage's outline runs along the edge, in the left cell and in the right one.
    pub const OUTLINED: [usize; 2] = [0, 1];
    /// The log-odds of a dot, a sign or a line on the edge.
    pub const MARKED: usize = 2;

    pub fn network() -> Network {
        let stages = [
            Convolution { kernel: 4, stride: 2, channels: 16 },
            Convolution { kernel: 3, stride: 2, channels: 16 },
            Convolution { kernel: 3, stride: 2, channels: 32 },
            Dense { channels: 48 },
            Dense { channels: 16 },
        ];
        Network::new(INPUT, &stages)
    }

    pub fn input(pyramid: &Pyramid, cell: Frame, polarity: Polarity) -> Vec<f32> {
        patch(pyramid, cell.part(-0.28, 0.14, 0.56, 0.72), INPUT, polarity)
    }
}
