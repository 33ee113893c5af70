//! What `cargo xtask race` passes on to a benchmark.

use std::time::Duration;

use crate::{Cell, Outcome};

/// Quick rounds last this fraction of the full time.
const QUICK_DIVISOR: u32 = 8;

/// How to run a benchmark.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Fewer rounds and fewer cells.
    pub quick: bool,
    /// The only cell to run.
    pub cell: Option<Cell>,
    /// The words that are no option, whose meaning is the benchmark's own.
    pub words: Vec<String>,
}

impl Options {
    pub(crate) fn parse(mut arguments: impl Iterator<Item = String>) -> Outcome<Self> {
        let mut options = Self::default();
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--quick" => options.quick = true,
                "--cell" => options.cell = Some(arguments.next().unwrap_or_default().parse()?),
                _ => options.words.push(argument),
            }
        }
        Ok(options)
    }

    /// How long to run rounds that take `full_ms` in a full run.
    pub fn length(&self, full_ms: u64) -> Duration {
        Duration::from_millis(full_ms) / if self.quick { QUICK_DIVISOR } else { 1 }
    }

    /// The cells of a sprite benchmark.
    pub fn cells(&self) -> Vec<Cell> {
        match self.cell {
            Some(cell) => vec![cell],
            None if self.quick => vec![Cell::HEADLINE],
            None => Cell::all(),
        }
    }
}
