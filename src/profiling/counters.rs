//! What the game counts in each frame, and the records that explain those counts in a capture.

use hadal_engine::pool::Usage;
use hadal_engine::profile::capture::{Record, Role};
use hadal_engine::profile::{COMPILED_IN, MAX_COUNTERS, Profiler};

use crate::world::World;
use crate::{Hadal, POOL_NAMES, zones};

const POOLS: usize = POOL_NAMES.len();
/// After each pool's slots taken, and each pool's refusals.
const TOTALS: [(&str, Role); 3] = [
    ("spawns", Role::Spawns),
    ("allocations", Role::Allocations),
    ("sprites dropped", Role::Other),
];
const _: () = assert!(2 * POOLS + TOTALS.len() <= MAX_COUNTERS);

/// Turns the pools' running totals into each frame's own counts.
pub(crate) struct Tally {
    before: [Usage; POOLS],
}

impl Tally {
    pub const fn new() -> Self {
        Self { before: [Usage { alive: 0, capacity: 0, peak: 0, spawned: 0, refused: 0 }; POOLS] }
    }

    pub fn count(&mut self, world: &World, allocations: u64, dropped: u32, to: &mut Profiler) {
        if !COMPILED_IN {
            return;
        }
        let (pools, allocations) = (world.usage(), allocations.try_into().unwrap_or(u32::MAX));
        let mut spawns = 0_u32;
        for (index, (now, before)) in pools.iter().zip(&self.before).enumerate() {
            // A new run starts the totals again.
            let before = if now.spawned < before.spawned { Usage::default() } else { *before };
            let spawned = now.spawned - before.spawned;
            // Those that died in this frame held their slots until its end.
            to.count(index, before.alive.saturating_add(spawned).min(now.peak));
            to.count(POOLS + index, now.refused.saturating_sub(before.refused));
            spawns = spawns.saturating_add(spawned);
        }
        for (index, value) in (2 * POOLS..).zip([spawns, allocations, dropped]) {
            to.count(index, value);
        }
        self.before = pools;
    }
}

/// Gives the records that open a capture of `game`, whose profiler has a clock. After each
/// [`Hadal::end_frame`], the profiler's last sample follows as a [`Record::Frame`].
pub fn describe(game: &mut Hadal<'_>, machine: &str, mut put: impl FnMut(Record<'_>)) {
    let ticks_per_second = game.profiler().ticks_per_second().unwrap_or(1);
    put(Record::Start { ticks_per_second, machine });
    zones::NAMES.iter().for_each(|name| put(Record::Zone(name)));
    for (name, pool) in POOL_NAMES.into_iter().zip(game.pools()) {
        put(Record::Counter { name, role: Role::Pool, capacity: pool.capacity });
    }
    for (name, role) in POOL_NAMES.map(|name| (name, Role::Refusals)).into_iter().chain(TOTALS) {
        put(Record::Counter { name, role, capacity: 0 });
    }
    for (name, bytes) in game.memory_map() {
        put(Record::Region { name, bytes: bytes as u32 });
    }
}
