//! The engine, through its public interface.

mod animation;
mod audio;
mod bindings;
mod math;
mod pattern;
mod pool;
mod profile;
mod raster;
mod scenes;
mod tree;
