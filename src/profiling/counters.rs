//! The records that explain the game's zones and counters in a capture.

use hadal_engine::profile::Tally;
use hadal_engine::profile::capture::Record;

use crate::{Hadal, POOL_NAMES, zones};

/// The game's zones, counters and memory map.
pub fn legend(game: &Hadal<'_>) -> impl Iterator<Item = Record<'static>> + use<> {
    Tally::legend(zones::NAMES, POOL_NAMES, game.pools(), game.memory_map())
}

/// Gives the records that open a capture of `game`, whose profiler has a clock. After each
/// [`Hadal::end_frame`], the profiler's last sample follows as a [`Record::Frame`].
pub fn describe(game: &mut Hadal<'_>, machine: &str, mut put: impl FnMut(Record<'_>)) {
    let ticks_per_second = game.profiler().ticks_per_second().unwrap_or(1);
    put(Record::Start { ticks_per_second, machine });
    legend(game).for_each(put);
}
