//! Positions and velocities: x to the right, y down.

use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use fixed::types::I16F16;

use crate::persist::Persist;

/// The engine's number: pixels, pixels per tick or a plain factor, in steps of 1/65,536.
pub type Fx = I16F16;

/// A whole number as an [`Fx`], wrapping beyond ±32,767.
#[inline]
pub const fn px(whole: i32) -> Fx {
    Fx::from_bits(whole << 16)
}

/// A position, offset or velocity. Its operators wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
pub struct Vec2 {
    /// To the right.
    pub x: Fx,
    /// Down.
    pub y: Fx,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::px(0, 0);

    /// A vector from its two parts.
    #[inline]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    /// A vector of whole pixels.
    #[inline]
    pub const fn px(x: i32, y: i32) -> Self {
        Self::new(px(x), px(y))
    }

    /// The pixel that this point lies in.
    #[inline]
    pub const fn pixel(self) -> (i32, i32) {
        (self.x.to_bits() >> 16, self.y.to_bits() >> 16)
    }

    /// Whether `other` is nearer than `radius`. Squares in 64 bits, so any distance is safe.
    #[inline]
    pub fn is_within(self, other: Self, radius: Fx) -> bool {
        (self - other).length_squared() < Self::new(radius, Fx::ZERO).length_squared()
    }

    /// The squared length in units of 2⁻³² px², for comparing distances.
    #[inline]
    pub fn length_squared(self) -> u64 {
        let square = |part: Fx| u64::from(part.to_bits().unsigned_abs()).pow(2);
        square(self.x) + square(self.y)
    }

    /// The nearest point in the box from `min` to `max`.
    #[inline]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        Self::new(self.x.min(max.x).max(min.x), self.y.min(max.y).max(min.y))
    }

    /// Whether this lies in the box from `min` to `max`, edges included.
    #[inline]
    pub fn is_inside(self, min: Self, max: Self) -> bool {
        self.x >= min.x && self.x <= max.x && self.y >= min.y && self.y <= max.y
    }
}

impl From<[Fx; 2]> for Vec2 {
    fn from([x, y]: [Fx; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<[i16; 2]> for Vec2 {
    fn from([x, y]: [i16; 2]) -> Self {
        Self::px(x.into(), y.into())
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<Fx> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fx) -> Self {
        // The same as `wrapping_mul`, but one long multiply on ARMv7 where that takes three.
        let times = |part: Fx| {
            Fx::from_bits(((i64::from(part.to_bits()) * i64::from(factor.to_bits())) >> 16) as i32)
        };
        Self::new(times(self.x), times(self.y))
    }
}
