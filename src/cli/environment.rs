//! The environment variables that the program obeys.

use std::env;

use anyhow::{Result, ensure};

/// The values of `SUMOKU_SIMD`, best first.
const INSTRUCTION_SETS: [&str; 4] = ["avx512", "avx2", "neon", "scalar"];

/// The library passes over a cap that it does not know, which would make a comparison of speeds meaningless.
pub fn validate() -> Result<()> {
    let value = env::var_os("SUMOKU_SIMD").unwrap_or_default();
    let value = value.to_string_lossy();
    let cap = value.trim();
    let is_known = cap.is_empty() || INSTRUCTION_SETS.iter().any(|name| name.eq_ignore_ascii_case(cap));
    ensure!(is_known, "SUMOKU_SIMD is `{cap}`: unset it, or write one of {}", INSTRUCTION_SETS.join(", "));
    Ok(())
}
