//! A 2D game engine with no heap, no floats and no clock of its own.
//!
//! Everything has a size known at compile time and a `const` constructor, so a whole game can be
//! one `static`. The same inputs give the same state, pixels and samples on every CPU.

#![no_std]
#![warn(clippy::float_arithmetic, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

pub mod animation;
pub mod audio;
pub mod beam;
pub mod camera;
pub mod files;
pub mod flock;
pub mod game;
pub mod input;
pub mod math;
pub mod pattern;
pub mod persist;
pub mod pool;
pub mod profile;
pub mod raster;
pub mod scene;
pub mod states;
pub mod tree;
#[doc(hidden)]
pub mod work;

mod blank;

pub use blank::Blank;
pub use hadal_derive::Blank;
pub use hadal_pack as pack;

// The derives name this crate.
extern crate self as hadal_engine;

/// Width of the screen.
pub const WIDTH_PX: usize = 480;
/// Height of the screen.
pub const HEIGHT_PX: usize = 272;
/// Ticks of the simulation in a second.
pub const TICK_HZ: u32 = 60;

/// Includes what `hadal_forge::build` made in this package's build script: `pack()`,
/// `pack_bytes()`, and the enums `Sprite`, `Clip`, `Remap`, `Font`, `Backdrop`, `Sfx` and `Song`,
/// whose `name()` gives an asset's [`Name`](pack::Name). A misspelt name is then a compile error.
#[macro_export]
macro_rules! include_assets {
    () => {
        include!(concat!(env!("OUT_DIR"), "/assets.rs"));
    };
}
