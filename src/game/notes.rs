//! Sets of digits, as a player pencils them into a cell.

use sumoku::Digit;

/// A set of digits. Bit `d` stands for digit `d`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Notes(u32);

impl Notes {
    pub const NONE: Self = Self(0);

    /// The digits from 1 to `size`.
    pub fn all(size: usize) -> Self {
        (1..=size as Digit).collect()
    }

    pub fn contains(self, digit: Digit) -> bool {
        self.0 >> digit & 1 == 1
    }

    pub fn with(self, digit: Digit) -> Self {
        Self(self.0 | 1 << digit)
    }

    pub fn without(self, digit: Digit) -> Self {
        Self(self.0 & !(1 << digit))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn sum(self) -> u32 {
        self.iter().map(u32::from).sum()
    }

    /// The digits in rising order.
    pub fn iter(self) -> impl Iterator<Item = Digit> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let lowest = (rest != Self::NONE).then(|| rest.0.trailing_zeros() as Digit)?;
            rest = rest.without(lowest);
            Some(lowest)
        })
    }
}

impl FromIterator<Digit> for Notes {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, Self::with)
    }
}
