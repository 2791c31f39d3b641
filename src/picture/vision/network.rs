//! A small convolutional network. Pictures are stored row by row, with each pixel's channels together.

/// Every layer has a multiple of this many channels, which the matrix product handles at once.
const LANES: usize = 16;

/// Weights are stored as little-endian `i16`, in units of this.
pub const WEIGHT_UNIT: f32 = 1.0 / 4096.0;

/// The extent of a layer's input or output.
#[derive(Clone, Copy, Debug)]
pub struct Dimensions {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
}

impl Dimensions {
    pub fn len(self) -> usize {
        self.width * self.height * self.channels
    }
}

/// A layer of a design.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// Without padding.
    Convolution {
        kernel: usize,
        stride: usize,
        channels: usize,
    },
    Dense {
        channels: usize,
    },
}

/// A convolution. A dense layer is one whose kernel covers its input.
pub struct Layer {
    pub input: Dimensions,
    pub kernel: Dimensions,
    pub output: Dimensions,
    stride: usize,
    /// A row for each value under the kernel and a last one for the biases; a column for each output channel.
    pub weights: Vec<f32>,
}

impl Layer {
    fn new(input: Dimensions, stage: Stage) -> Self {
        let (kernel, stride, channels) = match stage {
            Stage::Convolution { kernel, stride, channels } => {
                (Dimensions { width: kernel, height: kernel, ..input }, stride, channels)
            }
            Stage::Dense { channels } => (input, 1, channels),
        };
        let positions = |input: usize, kernel: usize| (input - kernel) / stride + 1;
        let output = Dimensions {
            width: positions(input.width, kernel.width),
            height: positions(input.height, kernel.height),
            channels,
        };
        Self { input, kernel, output, stride, weights: vec![0.0; (kernel.len() + 1) * channels] }
    }

    /// Where in a batch of inputs each row of the kernel lies, at each of its positions in turn.
    pub fn for_each_run(&self, batch_len: usize, mut visit: impl FnMut(std::ops::Range<usize>)) {
        let Dimensions { width, channels, .. } = self.input;
        for first in (0..batch_len).step_by(self.input.len()) {
            for y in 0..self.output.height {
                for x in 0..self.output.width {
                    for row in 0..self.kernel.height {
                        let start = first + ((y * self.stride + row) * width + x * self.stride) * channels;
                        visit(start..start + self.kernel.width * channels);
                    }
                }
            }
        }
    }

    /// A matrix with a row for each position of the kernel, which turns the convolution into a product.
    pub fn unfold(&self, inputs: &[f32]) -> Vec<f32> {
        let positions = inputs.len() / self.input.len() * self.output.width * self.output.height;
        let mut unfolded = Vec::with_capacity(positions * self.kernel.len());
        self.for_each_run(inputs.len(), |run| unfolded.extend_from_slice(&inputs[run]));
        unfolded
    }

    /// The outputs for unfolded inputs. Those of a hidden layer are rectified.
    pub fn apply(&self, unfolded: &[f32], is_hidden: bool) -> Vec<f32> {
        let (weights, biases) = self.weights.split_at(self.kernel.len() * self.output.channels);
        let mut outputs = multiply(unfolded, weights, self.output.channels);
        let floor = if is_hidden { 0.0 } else { f32::MIN };
        for pixel in outputs.chunks_exact_mut(biases.len()) {
            pixel.iter_mut().zip(biases).for_each(|(output, bias)| *output = (*output + bias).max(floor));
        }
        outputs
    }
}

pub struct Network {
    pub layers: Vec<Layer>,
}

impl Network {
    /// A network whose weights are all zero.
    pub fn new(mut input: Dimensions, stages: &[Stage]) -> Self {
        let mut layers = Vec::new();
        for &stage in stages {
            let layer = Layer::new(input, stage);
            input = layer.output;
            layers.push(layer);
        }
        Self { layers }
    }

    pub fn with_weights(mut self, stored: &[u8]) -> Self {
        let mut stored = stored.as_chunks().0.iter();
        for weight in self.layers.iter_mut().flat_map(|layer| &mut layer.weights) {
            *weight = f32::from(i16::from_le_bytes(*stored.next().expect("the weights fit the design"))) * WEIGHT_UNIT;
        }
        self
    }

    pub fn run(&self, mut values: Vec<f32>) -> Vec<f32> {
        for (index, layer) in self.layers.iter().enumerate() {
            values = layer.apply(&layer.unfold(&values), index + 1 < self.layers.len());
        }
        values
    }
}

/// The product of two matrices, of which the right one has `columns` columns.
pub fn multiply(left: &[f32], right: &[f32], columns: usize) -> Vec<f32> {
    debug_assert!(columns.is_multiple_of(LANES));
    let inner = right.len() / columns;
    let rows = left.len() / inner;
    let mut product = vec![0.0; rows * columns];
    if rows == 1 {
        // A lone row gains nothing from tiles, and most of a rectified one is zero.
        for (&factor, weights) in left.iter().zip(right.chunks_exact(columns)).filter(|&(&factor, _)| factor != 0.0) {
            product.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += factor * weight);
        }
        return product;
    }
    for column in (0..columns).step_by(LANES) {
        let strip: Vec<[f32; LANES]> = right.chunks_exact(columns).map(|row| row[column..].as_chunks().0[0]).collect();
        // Three rows of sums stay in registers, and share each load from the strip.
        for row in (0..rows).step_by(3) {
            let tile = [row, row + 1, row + 2].map(|row| row.min(rows - 1));
            let sums = multiply_tile(tile.map(|row| &left[row * inner..][..inner]), &strip);
            for (row, sums) in tile.into_iter().zip(&sums) {
                product[row * columns + column..][..LANES].copy_from_slice(sums);
            }
        }
    }
    product
}

/// Not inlined, so that it is vectorised in the same way for every caller.
#[inline(never)]
fn multiply_tile([first, second, third]: [&[f32]; 3], strip: &[[f32; LANES]]) -> [[f32; LANES]; 3] {
    let mut sums = [[0.0; LANES]; 3];
    for (((weights, a), b), c) in strip.iter().zip(first).zip(second).zip(third) {
        for lane in 0..LANES {
            sums[0][lane] += a * weights[lane];
            sums[1][lane] += b * weights[lane];
            sums[2][lane] += c * weights[lane];
        }
    }
    sums
}

/// The cost, which is minus the log of the probability, of each class that has one of these scores.
pub fn class_costs(scores: &[f32]) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let total = best + scores.iter().map(|score| (score - best).exp()).sum::<f32>().ln();
    scores.iter().map(|score| total - score).collect()
}

/// The probability that has these log-odds.
pub fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
