//! Holds the loop to the engine's tick rate. Deadlines lie on a fixed grid, so oversleeping does
//! not add up; time lost in a stall is given up, so the game never races to win it back.

use std::thread;
use std::time::{Duration, Instant};

use hadal_engine::TICK_HZ;

const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / TICK_HZ as u64);

/// Paces a loop at 60 Hz by sleeping.
#[derive(Debug, Default)]
pub struct Pacer {
    next_tick: Option<Instant>,
}

impl Pacer {
    /// A pacer whose first tick is due at once.
    pub const fn new() -> Self {
        Self { next_tick: None }
    }

    /// Sleeps until the next tick is due.
    pub fn wait(&mut self) {
        thread::sleep(self.advance(Instant::now()));
    }

    /// Claims the next tick, and returns how long after `now` it is due.
    pub fn advance(&mut self, now: Instant) -> Duration {
        let due = self.next_tick.filter(|&due| now < due + PERIOD).unwrap_or(now);
        self.next_tick = Some(due + PERIOD);
        due.saturating_duration_since(now)
    }
}
