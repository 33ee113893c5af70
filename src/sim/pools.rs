//! What is done to every pool of the simulation alike. Pools outlive a run.

use hadal_engine::Blank;
use hadal_engine::pattern::Scripts;
use hadal_engine::pool::{Pool, ProjectilePool, Usage};
use hadal_engine::tree::Tree;
use hadal_engine::work::{self, Cause};

use super::foes::PORT_SCRIPTS_BYTES;
use super::{Bullets, Revision, Sim, Water};
use crate::capacity;
use crate::kinds;

/// The name and capacity of each pool, in the order in which their usage is reported.
pub(crate) const GAMEPLAY_POOLS: [(&str, usize); POOLS] = [
    ("bullets", capacity::BULLETS),
    ("scripts", capacity::SCRIPTS),
    ("enemies", capacity::ENEMIES),
    ("guns", capacity::GUNS),
    ("shots", capacity::SHOTS),
    ("crew", capacity::CREW),
    ("pickups", capacity::PICKUPS),
    ("beams", capacity::BEAMS),
];
const POOLS: usize = 8;

/// A pool, with no way to its actors.
pub(super) trait AnyPool {
    fn open(&mut self, capacity: usize);
    fn freeze(&mut self, is_frozen: bool);
    fn sweep(&mut self);
    /// Removes every actor, and starts the counters again.
    fn reset(&mut self);
    fn usage(&self) -> Usage;
}

macro_rules! any_pool {
    ($([$($generic:tt)*] $type:ty;)*) => {$(
        impl<$($generic)*> AnyPool for $type {
            fn open(&mut self, capacity: usize) {
                self.open(capacity);
            }
            fn freeze(&mut self, is_frozen: bool) {
                self.freeze(is_frozen);
            }
            fn sweep(&mut self) {
                self.sweep();
            }
            fn reset(&mut self) {
                self.clear();
                self.freeze(false);
                self.sweep();
                self.reset_usage();
            }
            fn usage(&self) -> Usage {
                self.usage()
            }
        }
    )*};
}

any_pool! {
    [T: Copy + Default, const N: usize] Pool<T, N>;
    [T: Copy + Default, const N: usize] Tree<T, N>;
    [T, const BLOCKS: usize, const BATCHES: usize] ProjectilePool<T, BLOCKS, BATCHES>;
    [B: Copy + Default + PartialEq, const N: usize] Scripts<B, N>;
}

impl Sim {
    fn pools(&self) -> [&dyn AnyPool; POOLS] {
        let [scripts, enemies, guns, beams] = self.foes.pools();
        let (shots, crew) = (self.shots.pool(), self.ship.pool());
        [self.bullets.pool(), scripts, enemies, guns, shots, crew, self.pickups.pool(), beams]
    }

    pub(super) fn pools_mut(&mut self) -> [&mut dyn AnyPool; POOLS] {
        let [scripts, enemies, guns, beams] = self.foes.pools_mut();
        let (shots, crew) = (self.shots.pool_mut(), self.ship.pool_mut());
        [
            self.bullets.pool_mut(),
            scripts,
            enemies,
            guns,
            shots,
            crew,
            self.pickups.pool_mut(),
            beams,
        ]
    }

    /// Prepares the pools, and leaves no run. For start-up, and after a failed load.
    pub fn open(&mut self) {
        for (pool, (_, capacity)) in self.pools_mut().into_iter().zip(GAMEPLAY_POOLS) {
            pool.open(capacity);
        }
        self.clear();
        self.ship.forget();
        (self.finish, self.revision) = (None, Revision::LATEST);
    }

    /// Removes every actor, and starts the pools' counters again.
    pub fn clear(&mut self) {
        self.foes.dismiss();
        self.shoal.clear();
        self.swarm.clear();
        self.outfit = Blank::BLANK;
        self.pools_mut().into_iter().for_each(AnyPool::reset);
        (self.hit_stop_ticks, self.peak_bullets, self.water) = (0, 0, Water::BLANK);
    }

    pub(super) fn freeze(&mut self, is_frozen: bool) {
        self.pools_mut().into_iter().for_each(|pool| pool.freeze(is_frozen));
    }

    pub(super) fn sweep(&mut self) {
        // The dead hold their places until now.
        let dead = self.bullets.columns().0.len().saturating_sub(self.bullets.count());
        work::charge(Cause::Bullets, kinds::FREED_BULLETS, dead);
        self.pools_mut().into_iter().for_each(AnyPool::sweep);
        self.shoal.end_tick();
        self.peak_bullets = self.peak_bullets.max(self.bullets.count() as u32);
    }

    /// In the order of [`GAMEPLAY_POOLS`].
    pub fn usage(&self) -> [Usage; POOLS] {
        self.pools().map(AnyPool::usage)
    }

    /// The parts of the simulation that take room, with their sizes in bytes in a port's build.
    pub fn memory_map(&self) -> [(&'static str, usize); 5] {
        let scripts_bytes = size_of_val(self.foes.pools()[0]);
        [
            ("bullets", Bullets::PORT_BYTES),
            ("scripts", PORT_SCRIPTS_BYTES),
            ("enemies and guns", size_of_val(&self.foes) - scripts_bytes),
            ("shots and pickups", size_of_val(&self.shots) + size_of_val(&self.pickups)),
            ("motes and fish", size_of_val(&self.shoal) + size_of_val(&self.swarm)),
        ]
    }

    /// The storage that only the `stress` feature adds.
    pub fn stress_bytes(&self) -> usize {
        size_of_val(&self.bullets) + size_of_val(self.foes.pools()[0])
            - (Bullets::PORT_BYTES + PORT_SCRIPTS_BYTES)
    }
}
