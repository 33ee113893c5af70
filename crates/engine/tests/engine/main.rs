//! The engine, through its public interface.

mod audio;
mod pattern;
mod profile;
mod raster;
