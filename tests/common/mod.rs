//! What the integration tests share.

#![allow(dead_code, unused_imports, reason = "each test binary uses its own part of this")]

mod seeded;

pub use seeded::seeded;

/// What a run of the binary printed, and its exit status.
#[derive(Debug)]
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

/// Runs the binary with `input` on stdin.
#[cfg(feature = "cli")]
pub fn sumoku(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_sumoku"));
    let output = command.args(args).write_stdin(input.as_ref()).output().expect("the binary runs");
    Run {
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        status: output.status.code().expect("no signal ends the run"),
    }
}
