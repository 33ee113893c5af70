//! A small random stream whose every value is fixed for ever, since replays depend on it.

use super::{Angle, Fx};
use crate::persist::Persist;

/// A counter passed through a bit mixer: 32-bit arithmetic only, and any state is a valid one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
pub struct Random(u32);

const fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x21F0_AAAD);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x735A_2D97);
    bits ^ (bits >> 15)
}

impl Random {
    /// The stream for `seed`.
    pub const fn new(seed: u32) -> Self {
        Self(mix(seed))
    }

    /// The next 32 bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        mix(self.0)
    }

    /// A whole number under `bound`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(bound)) >> 32) as u32
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> Fx {
        Fx::from_bits((self.bits() >> 16).cast_signed())
    }

    /// A number between `-reach` and `reach`.
    #[inline]
    pub fn spread(&mut self, reach: Fx) -> Fx {
        Fx::from_bits(self.bits().cast_signed() >> 15).wrapping_mul(reach)
    }

    /// Any direction.
    #[inline]
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits((self.bits() >> 16) as u16)
    }
}
