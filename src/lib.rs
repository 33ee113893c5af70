//! Hadal, the game: a dive from the surf to the deepest trench.
//!
//! A platform owns the loop and one [`State`], and calls [`Hadal::tick`], [`Hadal::draw`] and
//! [`Hadal::mix`]. Only `tick` changes the simulation, and none of them allocates.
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
pub mod capacity;
pub mod profiling;
pub mod stored;
pub mod zones;

mod bot;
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

pub use bot::Skill;
pub use commands::{Command, Commands};
pub use envelope::{FORMAT_VERSION, FileError, REVISION};
pub use game::{Hadal, Launch, State};
pub use hadal_engine as engine;
pub use lent::Memory;
pub use power::POWER_NAMES;
pub use replay::{
    CHECKPOINT_TICKS, Checkpoint, MAX_REPLAY_BYTES, Mismatch, Piece, Playback, Replay,
};
pub use scenes::SceneId;
pub use scenes::replays::{Errand, LISTED_REPLAYS, Listing, Offers};
pub use session::{Leak, Pilot, Requests};
pub use settings::{Settings, Switch, Switches};
pub use snapshot::{SNAPSHOT_BYTES, check_snapshot};
pub use world::{Bout, Difficulty, Finish, Mode, POOL_NAMES, Setup, Status, Summary, bouts};

#[cfg(any(test, feature = "settings-text"))]
extern crate std;
