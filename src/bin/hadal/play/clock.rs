//! The time, which the core never reads for itself.

use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

use hadal_engine::profile::Clock;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The clock lent to the profiler.
pub const MICROSECONDS: Clock =
    Clock { now: || START.elapsed().as_micros() as u32, ticks_per_second: 1_000_000 };

/// A seed that differs from one start to the next.
pub fn seed() -> u32 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros() as u32)
}
