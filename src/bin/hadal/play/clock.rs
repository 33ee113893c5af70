//! The time, which the core never reads for itself.

use std::time::SystemTime;

/// A seed that differs from one start to the next.
pub fn seed() -> u32 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros() as u32)
}
