//! How a check ends. One that cannot run on this machine says so, and is never called passed.

use std::fmt;

use anyhow::Result;

/// What a check returns, as its error, when it cannot run here. It holds the cause.
#[derive(Debug)]
pub struct Skipped(pub &'static str);

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skipped: {}", self.0)
    }
}

impl std::error::Error for Skipped {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Skipped,
    Failed,
}

impl Outcome {
    /// Runs `check`, and prints why if it does not pass.
    pub fn of(name: &str, check: fn() -> Result<()>) -> Self {
        // The virtual display gives up by panicking, as a test does.
        let Ok(result) = std::panic::catch_unwind(check) else { return Self::Failed };
        let Err(error) = result else { return Self::Passed };
        eprintln!("{name}: {error:#}");
        if error.is::<Skipped>() { Self::Skipped } else { Self::Failed }
    }

    /// Its word in the summary.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "ok",
            Self::Skipped => "SKIPPED",
            Self::Failed => "FAILED",
        }
    }
}
