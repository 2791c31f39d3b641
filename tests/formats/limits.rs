//! What is too large is refused, and what is only long is streamed.

use crate::samples::{LINE, classic};
use crate::{error, read};

const MIB: usize = 1 << 20;

#[test]
fn a_long_text_is_refused_and_the_next_is_read() {
    for long in ["1".repeat(2 * MIB), format!("{{\"N\":4,\"label\":\"{}\"}}", "a".repeat(MIB))] {
        let records = read(format!("{long}\n{LINE}\n").as_bytes());
        let [Err(error), Ok(next)] = &records[..] else { panic!("{} records", records.len()) };
        assert!(error.cause().contains("1 MiB"), "{error}");
        assert_eq!((next.line(), next.puzzle()), (2, &classic()));
    }
}

#[test]
fn a_link_that_expands_past_the_limit_is_refused() {
    let packed = lz_str::compress_to_base64(&format!("{{\"title\":\"{}\"}}", "a".repeat(MIB)));
    assert!(error(&format!("https://sudokupad.app/fpuzzles{packed}")).cause().contains("1 MiB"));
}

#[test]
fn json_may_be_nested_128_deep() {
    let nested = |depth: usize| format!("{{\"N\":4,\"k\":{}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
    assert!(read(nested(128).as_bytes())[0].is_ok());
    assert!(error(&nested(129)).cause().contains("128"));
    assert!(error(&"[".repeat(100_000)).cause().contains("128"));
}

#[test]
fn an_array_has_no_limit() {
    let text = format!("[{}{{\"N\":4}}]", format!("{{\"N\":4,\"label\":\"{}\"}},", "a".repeat(1000)).repeat(3000));
    assert_eq!(read(text.as_bytes()).iter().flatten().count(), 3001);
}

#[test]
fn an_array_that_is_cut_short_is_reported() {
    let records = read(&b"[{\"N\":4},\n"[..]);
    assert!(matches!(&records[..], [Ok(_), Err(error)] if error.cause().contains("never closed")));
}

#[test]
fn a_last_line_just_over_the_limit_is_refused() {
    for extra in 1..8 {
        assert!(error(&"1".repeat(MIB + extra)).cause().contains("1 MiB"));
    }
}
