//! Exit statuses.

use std::process::ExitCode;

/// How a run went. Where several hold, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every puzzle got the answer asked for.
    #[default]
    Success,
    /// A puzzle has no solution, or several where one is needed.
    Improper,
    /// A timeout or an effort bound ended the work.
    GaveUp,
    /// Wrong usage, unreadable input or unwritable output.
    Failed,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::Improper => 1,
            Exit::Failed => 2,
            Exit::GaveUp => 3,
        })
    }
}
