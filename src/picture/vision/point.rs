//! Positions in a picture. The first pixel covers the square from (0, 0) to (1, 1).

use std::ops::{Add, Mul, Sub};

/// A position, or a step from one to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A parallelogram, such as a cell, with coordinates that run from 0 to 1 along its sides.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub origin: Point,
    pub right: Point,
    pub down: Point,
}

impl Frame {
    pub fn at(self, x: f32, y: f32) -> Point {
        self.origin + self.right * x + self.down * y
    }

    /// A rectangle of these coordinates.
    pub fn part(self, left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { origin: self.at(left, top), right: self.right * width, down: self.down * height }
    }

    /// The mirror image in the diagonal, whose left side is this one's top.
    pub fn transposed(self) -> Self {
        Self { right: self.down, down: self.right, ..self }
    }
}
