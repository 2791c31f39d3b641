//! Digits and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// The value of a cell, from 1 up to the size of the grid.
pub type Digit = u8;

/// The character that stands for a digit: `1` to `9`, then `A` to `P`.
///
/// ```
/// assert_eq!(sumoku::symbol(12), 'C');
/// ```
pub fn symbol(digit: Digit) -> char {
    b".123456789ABCDEFGHIJKLMNOP".get(usize::from(digit)).map_or('?', |&byte| char::from(byte))
}

/// A set of digits, such as a cell's candidates. `&`, `|` and `-` give the intersection, union and difference.
///
/// It holds the digits from 1 to [`MAX_SIZE`](crate::MAX_SIZE), and may panic if it is given any other.
// Bit `d - 1` stands for digit `d`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DigitSet(pub(crate) u32);

impl DigitSet {
    /// No digits.
    pub const EMPTY: Self = Self(0);

    /// The digits from 1 to `size`.
    #[inline]
    pub const fn all(size: usize) -> Self {
        Self((1 << size) - 1)
    }

    /// The set of one digit.
    #[inline]
    pub const fn of(digit: Digit) -> Self {
        Self(1 << (digit - 1))
    }

    /// The digits that are in any of the sets.
    #[inline]
    pub(crate) fn union(sets: &[Self]) -> Self {
        sets.iter().fold(Self::EMPTY, |all, &set| all | set)
    }

    /// How many digits it has.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has no digit.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has this digit.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 & Self::of(digit).0 != 0
    }

    #[inline]
    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) const fn is_subset_of(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// The set's digit, if it has exactly one.
    #[inline]
    pub const fn single(self) -> Option<Digit> {
        if self.0 != 0 && self.0 & (self.0 - 1) == 0 { Some(self.lowest()) } else { None }
    }

    /// The smallest digit; 33 for the empty set.
    #[inline]
    pub(crate) const fn lowest(self) -> Digit {
        self.0.trailing_zeros() as Digit + 1
    }

    /// The largest digit; 0 for the empty set.
    #[inline]
    pub(crate) const fn highest(self) -> Digit {
        (u32::BITS - self.0.leading_zeros()) as Digit
    }

    #[inline]
    pub(crate) fn sum(self) -> u32 {
        self.iter().map(u32::from).sum()
    }

    /// The digits in rising order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let digit = (!rest.is_empty()).then(|| rest.lowest())?;
            rest.0 &= rest.0 - 1;
            Some(digit)
        })
    }
}

impl FromIterator<Digit> for DigitSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | Self::of(digit))
    }
}

/// Implements an operator and its assigning form.
macro_rules! operator {
    ($name:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $name for DigitSet {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $assign for DigitSet {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
