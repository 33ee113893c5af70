//! One frame's measurements: exact for a capture, and small for the ring.

use super::{MAX_COUNTERS, MAX_ZONES, Zone};

/// A frame at the clock's full precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Each zone's self time, in ticks of the clock.
    pub ticks: [u32; MAX_ZONES],
    /// Each counter's value.
    pub counters: [u32; MAX_COUNTERS],
}

impl Sample {
    /// A frame in which nothing happened.
    pub const EMPTY: Self = Self { ticks: [0; MAX_ZONES], counters: [0; MAX_COUNTERS] };
}

/// A frame in the ring. Its times and counters stop at 65,535.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    zones_us: [u16; MAX_ZONES],
    counters: [u16; MAX_COUNTERS],
}

impl Frame {
    pub(super) const EMPTY: Self = Self { zones_us: [0; MAX_ZONES], counters: [0; MAX_COUNTERS] };

    /// `us_per_tick` is times 2^32.
    pub(super) fn new(sample: &Sample, us_per_tick: u64) -> Self {
        let narrow = |value: u64| value.min(u64::from(u16::MAX)) as u16;
        Self {
            zones_us: sample.ticks.map(|t| narrow(u64::from(t).saturating_mul(us_per_tick) >> 32)),
            counters: sample.counters.map(|value| narrow(u64::from(value))),
        }
    }

    /// Time spent in all zones.
    pub fn total_us(&self) -> u32 {
        self.zones_us.iter().map(|&us| u32::from(us)).sum()
    }

    /// Time spent in `zone`, less that of the zones nested in it.
    pub fn zone_us(&self, zone: Zone) -> u32 {
        self.zones_us.get(usize::from(zone.0)).map_or(0, |&us| us.into())
    }

    /// The value of counter `index`.
    pub fn counter(&self, index: usize) -> u32 {
        self.counters.get(index).map_or(0, |&value| value.into())
    }
}
