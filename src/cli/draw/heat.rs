//! The scale of a heat map.

use anstyle::{Ansi256Color, Style};

/// From pale yellow to dark red in the 256-colour palette.
const GROUNDS: [u8; 8] = [230, 229, 222, 215, 208, 202, 160, 88];
const SHADES: [char; 4] = [' ', '░', '▒', '▓'];
const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// A step on the scale, as an index into [`GROUNDS`].
#[derive(Clone, Copy)]
pub(super) struct Heat(usize);

impl Heat {
    /// The scale is logarithmic, as a search tries some cells thousands of times more often than others.
    pub(super) fn of(count: u64, highest: u64) -> Self {
        let share = (count as f64).ln() / (highest.max(GROUNDS.len() as u64) as f64).ln();
        Self(((share * GROUNDS.len() as f64) as usize).min(GROUNDS.len() - 1))
    }

    pub(super) fn style(self) -> Style {
        let ink = if self.0 + 2 < GROUNDS.len() { BLACK } else { WHITE };
        Ansi256Color(ink).on(Ansi256Color(GROUNDS[self.0]))
    }

    pub(super) fn shade(self) -> char {
        SHADES[self.0 * SHADES.len() / GROUNDS.len()]
    }
}

/// A count in at most four characters, rounded down: `950`, `1.2k`, `38M`.
pub(super) fn short_number(count: u64) -> String {
    let Some(power) = count.checked_ilog(1000).filter(|&power| power > 0) else {
        return count.to_string();
    };
    let unit = ['k', 'M', 'G', 'T', 'P', 'E'][power as usize - 1];
    let tenths = count / (1000u64.pow(power) / 10);
    if tenths < 100 { format!("{}.{}{unit}", tenths / 10, tenths % 10) } else { format!("{}{unit}", tenths / 10) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_fit_four_characters() {
        let counts = [0, 999, 1000, 9999, 10_000, 999_999, 38_500_000, u64::MAX];
        assert_eq!(counts.map(short_number), ["0", "999", "1.0k", "9.9k", "10k", "999k", "38M", "18E"]);
    }
}
