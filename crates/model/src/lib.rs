//! A model of a small CPU with slow memory: counts in, a range of time out.
//!
//! A guest program sends [`Mark`]s while QEMU runs it. The plugin feeds each fetch, load and store
//! to a [`Machine`], which keeps [`Counts`]. A `Target` file prices them. Counts repeat exactly.
//!
//! It serves `hadal-report` and Hadal's own tools, and its items are no promise, except
//! [`allocations`] as `hadal-desktop` and `hadal-report` offer it.

pub mod allocations;
mod cache;
mod clock;
mod counts;
#[cfg(feature = "host")]
mod functions;
mod hardware;
#[cfg(feature = "host")]
mod launch;
mod machine;
mod mark;
pub mod preload;
#[cfg(feature = "host")]
mod price_list;
#[cfg(feature = "host")]
mod qemu;
#[cfg(feature = "host")]
mod target;

pub use cache::{Replacement, Shape};
pub use clock::Prices;
pub use counts::Counts;
#[cfg(feature = "host")]
pub use functions::{Function, Symbols};
pub use hardware::Hardware;
#[cfg(feature = "host")]
pub use launch::{Launch, Recording};
pub use machine::{Access, Machine};
pub use mark::Mark;
#[cfg(feature = "host")]
pub use price_list::PriceList;
#[cfg(feature = "host")]
pub use qemu::Qemu;
#[cfg(feature = "host")]
pub use target::{Bound, Span, Target};

/// Zones that a guest may charge.
pub const ZONES: usize = 16;

/// One frame's counts, zone by zone.
pub type FrameCounts = [Counts; ZONES];
