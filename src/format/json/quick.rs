//! A quick reading of native objects as programs write them. Nine tenths of a killer's text is its cells, and serde
//! takes longer over those than the engine takes to solve it.
//!
//! Whatever is unusual or wrong gives `None`, and serde then reads it or words the error.

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::native::Object;
use crate::{Cage, Cell, MAX_CAGED_SIZE};

/// Room for the cages of most 9x9 killers.
const USUAL_CAGES: usize = 48;

const BRACES: [u8; 2] = *b"{}";
const BRACKETS: [u8; 2] = *b"[]";

/// The object that is all of the text.
pub(super) fn object(text: &str) -> Option<Object<'_>> {
    let mut scanner = Scanner { rest: text.as_bytes() };
    let mut object = Object::default();
    scanner.list(BRACES, |scanner| {
        let key = scanner.key(text)?;
        let is_new = match key {
            "boxes" => object.set_boxes(Some(scanner.cages()?)),
            "sums" => object.set_sums(Some(scanner.sums()?)),
            _ if Object::is_cage_key(key) => false,
            _ => object.set_other(key.into(), scanner.any_value(text)?),
        };
        is_new.then_some(())
    })?;
    scanner.rest.is_empty().then_some(object)
}

/// The bytes that are still to be read. The loops work on a copy, which stays in registers.
#[derive(Clone, Copy)]
struct Scanner<'a> {
    rest: &'a [u8],
}

impl Scanner<'_> {
    /// What is still to be read, as the end of the whole text.
    fn rest_of<'t>(&self, text: &'t str) -> Option<&'t str> {
        text.get(text.len() - self.rest.len()..)
    }

    /// A key of letters, digits and underscores, with its quotes and colon.
    fn key<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        self.expect(b'"')?;
        let len = self.rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
        let key = &self.rest_of(text)?[..len];
        self.rest = self.rest[len..].strip_prefix(b"\"")?;
        self.expect(b':')?;
        Some(key)
    }

    /// A value that serde passes over.
    fn any_value<'t>(&mut self, text: &'t str) -> Option<&'t RawValue> {
        let mut values = Deserializer::from_str(self.rest_of(text)?).into_iter();
        let value = values.next()?.ok()?;
        self.rest = &self.rest[values.byte_offset()..];
        Some(value)
    }

    /// Passes white space and the byte after it.
    #[inline(always)]
    fn token(&mut self) -> Option<u8> {
        loop {
            let &byte = self.rest.split_off_first()?;
            if byte > b' ' || !matches!(byte, b' ' | b'\t' | b'\r' | b'\n') {
                return Some(byte);
            }
        }
    }

    #[inline(always)]
    fn expect(&mut self, token: u8) -> Option<()> {
        (self.token()? == token).then_some(())
    }

    /// Reads one or more items between brackets, with commas between them.
    #[inline(always)]
    fn list(&mut self, [open, close]: [u8; 2], mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.expect(open)?;
        loop {
            item(self)?;
            match self.token()? {
                b',' => {}
                other => return (other == close).then_some(()),
            }
        }
    }

    /// Up to three digits. A fourth, a fraction or a leading zero leaves something that the caller does not expect.
    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        let mut number = char::from(self.token()?).to_digit(10)?;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest
            && (1..100).contains(&number)
        {
            number = number * 10 + u32::from(digit - b'0');
            self.rest = rest;
        }
        Some(number)
    }

    #[inline(never)]
    fn sums(&mut self) -> Option<Vec<Option<u32>>> {
        let mut scanner = *self;
        let mut sums = Vec::with_capacity(USUAL_CAGES);
        scanner.list(BRACKETS, |scanner| {
            sums.push(Some(scanner.number()?));
            Some(())
        })?;
        *self = scanner;
        Some(sums)
    }

    #[inline(never)]
    fn cages(&mut self) -> Option<Vec<Cage>> {
        let mut scanner = *self;
        let mut cages = Vec::with_capacity(USUAL_CAGES);
        scanner.list(BRACKETS, |scanner| {
            // The cage is filled in place, which spares copying it.
            cages.push(Cage::new([], None));
            scanner.cells_into(cages.last_mut()?)
        })?;
        *self = scanner;
        Some(cages)
    }

    #[inline(always)]
    fn cells_into(&mut self, cage: &mut Cage) -> Option<()> {
        let mut room = MAX_CAGED_SIZE;
        self.list(BRACKETS, |scanner| {
            room = room.checked_sub(1)?;
            cage.push(scanner.cell()?);
            Some(())
        })
    }

    #[inline(always)]
    fn cell(&mut self) -> Option<Cell> {
        if let Some(cell) = self.cell_like(br#"{"x":0,"y":0}"#, 5) {
            return Some(cell);
        }
        // Python's `json.dumps` writes spaces.
        self.rest = self.rest.strip_prefix(b" ").unwrap_or(self.rest);
        if let Some(cell) = self.cell_like(br#"{"x": 0, "y": 0}"#, 6) {
            return Some(cell);
        }
        let (cell, after) = self.any_cell()?;
        *self = after;
        Some(cell)
    }

    /// A cell that differs from the model only in its two digits. It is compared as one number.
    #[inline(always)]
    fn cell_like<const LEN: usize>(&mut self, model: &[u8; LEN], row_at: usize) -> Option<Cell> {
        let mut padded = [0; 16];
        padded[..LEN].copy_from_slice(model);
        // The model has `0` for each digit, so the difference there is the digit's value.
        let difference = u128::from_le_bytes(*self.rest.first_chunk()?) ^ u128::from_le_bytes(padded);
        let row_shift = 8 * row_at;
        let column_shift = 8 * (LEN - 2);
        let row = (difference >> row_shift) as u8;
        let column = (difference >> column_shift) as u8;

        let model_bits = u128::MAX >> (128 - 8 * LEN);
        let digit_bits = 0xff << row_shift | 0xff << column_shift;
        if difference & model_bits & !digit_bits != 0 || row > 9 || column > 9 {
            return None;
        }
        self.rest = &self.rest[LEN..];
        Some(Cell::new(row.into(), column.into()))
    }

    /// A cell with any spacing and numbers, and the scanner after it.
    #[inline(never)]
    fn any_cell(mut self) -> Option<(Cell, Self)> {
        self.expect(b'{')?;
        let row = self.coordinate(b'x')?;
        self.expect(b',')?;
        let column = self.coordinate(b'y')?;
        self.expect(b'}')?;
        Some((Cell::new(row, column), self))
    }

    #[inline(always)]
    fn coordinate(&mut self, key: u8) -> Option<usize> {
        self.expect(b'"')?;
        self.rest = self.rest.strip_prefix(&[key, b'"'])?;
        self.expect(b':')?;
        Some(self.number()? as usize)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const SAMPLES: [&str; 2] = [
        r#"{"label":"a\"é","N":12,"boxes":[[{"x":0,"y":1},{"x":10,"y":9}],[{"x":2,"y":0}]],"sums":[120,0],"k":[1]}"#,
        "{ \"sums\": [7, 12],\r\n \"boxes\": [[{\"x\": 0, \"y\": 1}], [{\"x\": 1, \"y\": 11} ] ], \"N\": 9 }",
    ];

    #[test]
    fn compact_and_spaced_objects_are_taken() {
        assert!(SAMPLES.iter().all(|text| object(text).is_some()));
    }

    proptest! {
        #![proptest_config(seeded(4000))]

        #[test]
        fn what_is_taken_is_what_serde_reads(
            sample in 0..SAMPLES.len(),
            at: prop::sample::Index,
            removed in 0..2usize,
            inserted in r#"[0-9xyXSe,:"{}\[\]. \\\x0c-]?"#,
        ) {
            let mut bytes = SAMPLES[sample].as_bytes().to_vec();
            let at = at.index(bytes.len());
            bytes.splice(at..at + removed, inserted.bytes());
            if let Some(quick) = str::from_utf8(&bytes).ok().and_then(object) {
                let slow: Object = serde_json::from_slice(&bytes).unwrap();
                prop_assert_eq!(format!("{quick:?}"), format!("{slow:?}"));
            }
        }
    }
}
