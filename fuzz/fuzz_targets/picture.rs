//! Files that start as pictures do go through the decoder and, if they decode, the reader. Nothing may panic.

#![no_main]

use std::time::Duration;

use libfuzzer_sys::{Corpus, fuzz_target};
use sumoku::Limits;
use sumoku::format::ReadOptions;
use sumoku::load::load;

/// How a PNG, a JPEG and a WebP file start.
const SIGNATURES: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"RIFF"];

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Corpus::Reject;
    }
    let limits = Limits::default().with_timeout(Duration::from_millis(200));
    _ = load(bytes, ReadOptions::default(), &limits).map_err(|error| error.to_string());
    Corpus::Keep
});
