//! The game as the profiler sees it: its counters, its overlay, and scenarios that load it.

mod counters;
mod overlay;
mod scenario;
mod skirmish;
mod swarm;

pub use counters::{describe, legend};
pub(crate) use overlay::Overlay;
#[doc(hidden)]
pub use scenario::{Director, Scenario, Unplayable};

#[doc(hidden)]
pub use crate::world::Bullet;
