//! What each of the networks sees and says. The reader and the trainer share this file.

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

    /// Scores for no digit, which includes pencil marks, for the numerals 1 to 16, for 0, and for the letters A to G.
    pub const VALUE: Range<usize> = 0..25;
    pub const ZERO: usize = 17;
    pub const LETTER_A: usize = 18;
    /// The log-odds that a digit is not upright print.
    pub const HANDWRITTEN: usize = 25;
    /// The log-odds of a line or a shape in the cell.
    pub const MARKED: usize = 26;

    pub fn network() -> Network {
        let stages = [
            Convolution { kernel: 4, stride: 2, channels: 16 },
            Convolution { kernel: 3, stride: 2, channels: 32 },
            Convolution { kernel: 3, stride: 1, channels: 48 },
            Convolution { kernel: 3, stride: 2, channels: 64 },
            Dense { channels: 128 },
            Dense { channels: 32 },
        ];
        Network::new(INPUT, &stages)
    }

    pub fn input(pyramid: &Pyramid, cell: Frame, polarity: Polarity) -> Vec<f32> {
        patch(pyramid, cell, INPUT, polarity)
    }
}

/// The network that finds a cage's label in a cell's corner, and reads two of its characters at a time.
pub mod label {
    use super::*;

    const INPUT: Dimensions = Dimensions { width: 32, height: 24, channels: 1 };

    /// Scores for the first character, which is a digit.
    pub const FIRST: Range<usize> = 0..10;
    /// Scores for the next one: a digit; plus, minus, times or divided by; or the label's end.
    pub const SECOND: Range<usize> = 10..25;
    pub const OPERATORS: Range<usize> = 10..14;
    pub const END: usize = 14;
    /// The log-odds that there is a label.
    pub const PRESENT: usize = 25;
    /// How the expected placement must be [`shifted`](Placement::shifted) to fit the label.
    pub const SHIFT: Range<usize> = 26..29;
    /// How many heights to the right of the expected place the second digit starts.
    pub const ADVANCE: usize = 29;

    /// Where the room for two digits starts, in cells from the cell's top left corner, and how high it is.
    #[derive(Clone, Copy, Debug)]
    pub struct Placement {
        pub left: f32,
        pub top: f32,
        pub height: f32,
    }

    impl Placement {
        /// Where to look first, on the left or the right and at the top or the bottom. The window shows labels of
        /// every usual size and place in that corner.
        pub fn usual([is_right, is_bottom]: [bool; 2]) -> Self {
            Self { left: if is_right { 0.54 } else { 0.08 }, top: if is_bottom { 0.69 } else { 0.08 }, height: 0.21 }
        }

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
            Dense { channels: 128 },
            Dense { channels: 32 },
        ];
        Network::new(INPUT, &stages)
    }

    /// The window is scaled so that a label where it is expected is 12 pixels high.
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

/// The network that spots pencil marks. It is convolutional throughout, and gives scores for each of many spots.
pub mod notes {
    use super::*;

    const INPUT: Dimensions = Dimensions { width: 72, height: 72, channels: 1 };
    const CELL: f32 = 64.0;

    /// How many spots lie along each side of a cell, how far apart they are in cells, and the outputs of each.
    pub const SPOTS: usize = 13;
    pub const SPACING: f32 = 4.0 / CELL;
    pub const OUTPUTS: usize = 16;

    /// Scores for no mark, for one of 1 to 9 whose middle is near the spot, and for handwriting.
    pub const VALUE: Range<usize> = 0..11;
    pub const SCRIBBLE: usize = 10;

    pub fn network() -> Network {
        let stages = [
            Convolution { kernel: 4, stride: 2, channels: 16 },
            Convolution { kernel: 3, stride: 2, channels: 32 },
            Convolution { kernel: 3, stride: 1, channels: 32 },
            Convolution { kernel: 3, stride: 1, channels: 48 },
            Convolution { kernel: 1, stride: 1, channels: OUTPUTS },
        ];
        Network::new(INPUT, &stages)
    }

    /// Where in the cell a spot lies. They are numbered in reading order.
    pub fn spot(index: usize) -> [f32; 2] {
        [index % SPOTS, index / SPOTS].map(|step| 0.5 + (step as f32 - (SPOTS / 2) as f32) * SPACING)
    }

    pub fn input(pyramid: &Pyramid, cell: Frame, polarity: Polarity) -> Vec<f32> {
        let side = INPUT.width as f32 / CELL;
        patch(pyramid, cell.part((1.0 - side) / 2.0, (1.0 - side) / 2.0, side, side), INPUT, polarity)
    }
}
