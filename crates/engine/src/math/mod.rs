//! Fixed-point geometry and random numbers. Nothing here divides, and nothing can overflow into a
//! panic: sums wrap and products widen, the same in debug and release builds.

mod angle;
mod random;
mod vector;

pub use angle::Angle;
pub use random::Random;
pub use vector::{Fx, Vec2, px};
