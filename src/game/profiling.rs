//! The game as the profiler sees it: the records that explain its zones and counters in a capture.

use hadal_engine::profile::Tally;
use hadal_engine::profile::capture::{Record, Role};
use hadal_engine::raster::DrawList;

use super::{Hadal, State};
use crate::run::POOL_NAMES;
#[cfg(any(test, feature = "stress"))]
#[doc(hidden)]
pub use crate::sim::{Bullet, Testbed};
use crate::{capacity, zones};

/// The game's own counters follow those of the [`Tally`].
pub(super) const FIRST_OWN_COUNTER: usize = Tally::<{ POOL_NAMES.len() }>::COUNTERS;
const OWN_COUNTERS: [&str; 3] = ["bullets painted", "motes", "swarm"];
const _: () =
    assert!(FIRST_OWN_COUNTER + OWN_COUNTERS.len() <= hadal_engine::profile::MAX_COUNTERS);

/// The game's zones, counters and memory map.
pub fn legend(game: &Hadal<'_>) -> impl Iterator<Item = Record<'static>> + use<> {
    let own = OWN_COUNTERS.map(|name| Record::Counter { name, role: Role::Other, capacity: 0 });
    Tally::legend(zones::NAMES, POOL_NAMES, game.pools(), memory_map(game)).chain(own)
}

/// Gives the records that open a capture of `game`, whose profiler has a clock. After each
/// [`Hadal::end_frame`], the profiler's last sample follows as a [`Record::Frame`].
pub fn describe(game: &mut Hadal<'_>, machine: &str, mut put: impl FnMut(Record<'_>)) {
    let ticks_per_second = game.profiler().ticks_per_second().unwrap_or(1);
    put(Record::Start { ticks_per_second, machine });
    legend(game).for_each(put);
}

/// The parts of [`State`], and then of the pack, with their sizes in bytes. They are a port's: the
/// storage that the `stress` feature adds for benchmarks is left out.
fn memory_map(game: &Hadal<'_>) -> impl Iterator<Item = (&'static str, usize)> + use<> {
    let State { session, sound, list, renderer, profiler, .. } = &*game.state;
    let (sim, list_bytes) = (session.run.sim(), size_of::<DrawList<{ capacity::PORT_DRAWN }>>());
    let state_bytes = size_of::<State>() - sim.stress_bytes() - (size_of_val(list) - list_bytes);
    let parts = sim.memory_map().into_iter().chain([
        ("particles", size_of_val(session.run.effects())),
        ("draw list", list_bytes),
        ("band and palette", size_of_val(renderer)),
        ("sound", size_of_val(sound)),
        ("profiler", size_of_val(profiler)),
    ]);
    let rest = state_bytes - parts.clone().map(|(_, bytes)| bytes).sum::<usize>();
    parts.chain([
        ("other state", rest),
        ("rules, read-only", game.pack.rules.part.bytes().len()),
        ("pixels, read-only", size_of_val(game.pack.graphics.rows)),
    ])
}

#[cfg(any(test, feature = "stress"))]
impl Hadal<'_> {
    /// The way in for a benchmark's load, which plays under the game's own rules.
    #[doc(hidden)]
    pub fn testbed(&mut self) -> Testbed<'_> {
        self.state.session.run.testbed(&self.pack.rules)
    }

    /// Turns occlusion culling off, or on again. The picture is the same.
    #[doc(hidden)]
    pub fn paint_hidden_bullets(&mut self, paints: bool) {
        self.state.list.paint_hidden(paints);
    }

    /// Leaves the draw list as small as a microcontroller's, or else opens all of it.
    #[doc(hidden)]
    pub fn use_least_draw_list(&mut self, is_least: bool) {
        type Least = DrawList<{ capacity::DRAWN_IN_PLAY }>;
        self.state.list.limit(if is_least { Least::CAPACITY_BYTES } else { usize::MAX });
    }

    /// What the bot would do in the next tick, so that a benchmark can leave its thinking out.
    #[doc(hidden)]
    pub fn bot_commands(&mut self) -> crate::sim::Commands {
        self.state.session.run.bot_commands(&self.pack.rules)
    }
}
