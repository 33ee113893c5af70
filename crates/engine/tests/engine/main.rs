//! The engine, through its public interface.

mod animation;
mod audio;
mod beam;
mod bindings;
mod camera;
mod flock;
mod math;
mod packed_pool;
mod pattern;
mod pool;
#[cfg(feature = "profile")]
mod profile;
mod projectile_pool;
mod raster;
