//! The codes in which an item holds a setter's relation, pattern or automaton.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::rules::{MOST_MOVES, MOST_STATES};
use crate::{Digit, StateMachine};

/// Unpadded, and as lenient as a browser's.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The bits in a character of a key.
const SEXTET: usize = 6;

/// Every two digits, in the order of a key's bits.
pub(super) fn digit_pairs(size: usize) -> impl Iterator<Item = (Digit, Digit)> {
    (1..=size as Digit).cartesian_product(1..=size as Digit)
}

/// The pairs that a key allows. Each character holds its bits from the lowest, and those past the end are 0.
pub(super) fn read_key(key: &str, size: usize) -> Option<Vec<(Digit, Digit)>> {
    let sextets: Vec<usize> = key.chars().map(|symbol| URL_SAFE.as_str().find(symbol)).collect::<Option<_>>()?;
    let bits = sextets.into_iter().flat_map(|sextet| (0..SEXTET).map(move |bit| sextet >> bit & 1 == 1));
    Some(digit_pairs(size).zip(bits).filter_map(|(pair, is_allowed)| is_allowed.then_some(pair)).collect())
}

pub(super) fn write_key(allows: impl Fn((Digit, Digit)) -> bool, size: usize) -> String {
    let bits = digit_pairs(size).map(allows).collect_vec();
    let sextet = |bits: &[bool]| bits.iter().rev().fold(0, |sextet, &bit| sextet << 1 | usize::from(bit));
    bits.chunks(SEXTET).map(|bits| char::from(URL_SAFE.as_str().as_bytes()[sextet(bits)])).collect()
}

/// Old strings have a pattern percent-encoded.
pub(super) fn read_pattern(code: &str) -> Option<String> {
    let bytes = if code.contains('%') { percent_decode_str(code).collect() } else { BASE64.decode(code).ok()? };
    String::from_utf8(bytes).ok()
}

pub(super) fn write_pattern(pattern: &str) -> String {
    BASE64.encode(pattern)
}

// An automaton's code is these fields, each from its highest bit, with their widths:
//
//   format (2)   w - 1 (4)   k - 1 (4)   s (w)   a (w)   which starts accept (s)   in the listed format, t (4)
//
// It has k symbols. Its first s states are starts, and the next a accept. Then come the moves of each state in turn:
//
//   listed   a count (t), and that many of: a symbol (as wide as k - 1), a target (w)
//   packed   a mask of symbols (k), and a target (w) for each
const FORMAT_WIDTH: usize = 2;
const HEADER_WIDTH: usize = 4;
const LISTED: u32 = 0;
const PACKED: u32 = 1;
const MOST_SYMBOLS: usize = 1 << HEADER_WIDTH;

const DAMAGED: &str = "the code of this automaton is damaged or cut short";

/// An automaton, and whether it has the symbol after the highest digit, which is its break.
pub(super) fn read_automaton(code: &str, size: usize) -> Result<(StateMachine, bool), String> {
    if code.is_empty() {
        return Ok((StateMachine::new([], [], []), false));
    }
    let bytes = BASE64.decode(code).map_err(|_| DAMAGED)?;
    let mut bits = Bits { bytes: &bytes, read: 0 };
    let format = bits.take(FORMAT_WIDTH)?;
    let state_width = bits.take(HEADER_WIDTH)? as usize + 1;
    let symbols = bits.take(HEADER_WIDTH)? as usize + 1;
    let (starts, others) = (bits.take(state_width)?, bits.take(state_width)?);
    let mut accepting = (starts..starts + others).collect_vec();
    for start in (0..starts).rev() {
        accepting.extend((bits.take(1)? == 1).then_some(start));
    }
    let moves = match format {
        LISTED | PACKED => read_moves(&mut bits, format, symbols, state_width)?,
        _ => return Err("the code of this automaton is in a format that is not supported".into()),
    };
    let known = moves.into_iter().filter(|&(_, symbol, _)| symbol as usize <= size);
    let digit = |symbol: u32| if symbol as usize == size { StateMachine::BREAK } else { symbol as Digit + 1 };
    let machine = StateMachine::new(0..starts, accepting, known.map(|(from, symbol, to)| (from, digit(symbol), to)));
    Ok((machine, symbols > size))
}

/// Each move's state, its symbol from 0, and its target.
fn read_moves(
    bits: &mut Bits,
    format: u32,
    symbols: usize,
    state_width: usize,
) -> Result<Vec<(u32, u32, u32)>, String> {
    let first_width = if format == PACKED { symbols } else { bits.take(HEADER_WIDTH)? as usize };
    let (mut moves, mut state) = (Vec::new(), 0);
    while first_width > 0 && bits.left() >= first_width {
        let first = bits.take(first_width)?;
        if format == PACKED {
            for symbol in (0..symbols as u32).filter(|symbol| first >> symbol & 1 == 1) {
                moves.push((state, symbol, bits.take(state_width)?));
            }
        } else {
            for _ in 0..first {
                moves.push((state, bits.take(width_of(symbols - 1))?, bits.take(state_width)?));
            }
        }
        if moves.len() > MOST_SYMBOLS * MOST_MOVES {
            return Err(format!("the automaton has more moves than the limit of {MOST_MOVES}"));
        }
        state += 1;
    }
    while bits.left() > 0 {
        if bits.take(1)? != 0 {
            return Err(DAMAGED.into());
        }
    }
    Ok(moves)
}

/// The code of an automaton, in the listed format. `None` if it does not fit one.
pub(super) fn write_automaton(machine: &StateMachine, size: usize, has_breaks: bool) -> Option<String> {
    let symbols = size + usize::from(has_breaks);
    // The header has little room for starts, so a new state 0 stands for them all.
    let others = (0..machine.state_count() as u32).filter(|&state| !machine.is_accepting(state));
    let order = machine.accepting().iter().copied().chain(others).collect_vec();
    let mut numbers = vec![0; MOST_STATES];
    (1..).zip(&order).for_each(|(number, &state)| numbers[state as usize] = number);
    let mut moves: Vec<Vec<(usize, usize)>> = vec![Vec::new(); 1 + order.len()];
    for (from, digit, to) in machine.moves().filter(|&(_, digit, _)| has_breaks || digit != StateMachine::BREAK) {
        let symbol = if digit == StateMachine::BREAK { size } else { usize::from(digit) - 1 };
        moves[numbers[from as usize]].push((symbol, numbers[to as usize]));
    }
    moves[0] = machine.starts().iter().flat_map(|&start| &moves[numbers[start as usize]]).copied().unique().collect();

    let state_width = width_of(moves.len());
    let count_width = width_of(moves.iter().map(Vec::len).max()?);
    let reads_breaks = moves.iter().flatten().any(|&(symbol, _)| symbol == size);
    if symbols > MOST_SYMBOLS || count_width >= 1 << HEADER_WIDTH || has_breaks != reads_breaks {
        return None;
    }
    let start_accepts = machine.starts().iter().any(|&start| machine.is_accepting(start));
    let mut fields = vec![
        (LISTED as usize, FORMAT_WIDTH),
        (state_width - 1, HEADER_WIDTH),
        (symbols - 1, HEADER_WIDTH),
        (1, state_width),
        (machine.accepting().len(), state_width),
        (usize::from(start_accepts), 1),
        (count_width, HEADER_WIDTH),
    ];
    for moves in &moves {
        fields.push((moves.len(), count_width));
        fields.extend(moves.iter().flat_map(|&(symbol, to)| [(symbol, width_of(symbols - 1)), (to, state_width)]));
    }
    Some(BASE64.encode(packed(&fields)))
}

/// The bits that a number needs. 0 needs none.
fn width_of(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}

/// The bytes of some numbers, each with its width.
fn packed(fields: &[(usize, usize)]) -> Vec<u8> {
    let bits = fields.iter().flat_map(|&(number, width)| (0..width).rev().map(move |bit| (number >> bit & 1) as u8));
    let byte = |bits: &[u8]| bits.iter().zip((0..u8::BITS).rev()).map(|(bit, place)| bit << place).sum();
    bits.collect_vec().chunks(u8::BITS as usize).map(byte).collect()
}

struct Bits<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl Bits<'_> {
    fn left(&self) -> usize {
        8 * self.bytes.len() - self.read
    }

    fn take(&mut self, width: usize) -> Result<u32, &'static str> {
        if width > self.left() {
            return Err(DAMAGED);
        }
        let bits = (self.read..self.read + width).map(|place| self.bytes[place / 8] >> (7 - place % 8) & 1);
        self.read += width;
        Ok(bits.fold(0, |number, bit| number << 1 | u32::from(bit)))
    }
}
