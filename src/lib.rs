//! Hadal, the game: a dive from the surf to the deepest trench.
//!
//! A platform owns the loop and one [`State`], and calls [`Hadal::tick`], [`Hadal::draw`] and
//! [`Hadal::mix`]. Only `tick` changes the simulation, and none of them allocates.
//! What is documented here is what a port needs. Hidden items are no promise.
//!
//! ```
//! use hadal::engine::input::Devices;
//! use hadal::{Hadal, Launch, State};
//!
//! let mut state = Box::<State>::default();
//! let mut game = Hadal::start(&mut state, hadal::assets::pack().unwrap(), Launch::Title);
//! assert!(!game.tick(&Devices::default()).quit);
//! ```

#![no_std]
#![warn(clippy::float_arithmetic, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

pub mod assets;
pub mod profiling;
pub mod stored;
#[doc(hidden)]
pub mod zones;

mod bot;
mod boundary;
mod capacity;
mod commands;
mod context;
mod controls;
mod envelope;
mod game;
mod lent;
mod power;
mod replay;
mod rewind;
#[cfg(test)]
mod rig;
mod scenes;
mod session;
mod settings;
mod snapshot;
mod view;
mod world;

pub use commands::Command;
pub use envelope::FileError;
pub use game::{Hadal, Launch, State};
pub use hadal_engine as engine;
pub use lent::Memory;
pub use replay::{Checkpoint, MAX_REPLAY_BYTES, Mismatch, Piece, Playback, Replay};
pub use scenes::SceneId;
pub use scenes::replays::{Errand, LISTED_REPLAYS, Listing, Offers};
pub use session::{Leak, Pilot, Requests};
pub use settings::{Settings, Switch, Switches};
pub use snapshot::{SNAPSHOT_BYTES, check_snapshot};
pub use world::{Difficulty, Finish, Mode, Setup, Status, Summary};

// For Hadal's own tools and tests.
#[doc(hidden)]
pub use {
    bot::Skill,
    commands::Commands,
    envelope::REVISION,
    power::POWER_NAMES,
    world::{Bout, POOL_NAMES, bouts},
};

#[cfg(any(test, feature = "settings-text"))]
extern crate std;
