//! One enemy bullet, in 16 bytes.

use fixed::types::I6F10;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::persist::{Damaged, Persist, Reader, Writer};

use crate::sim::FIELD_MAX;

/// A bullet is removed this far outside the screen.
const MARGIN_PX: i32 = 24;
/// The furthest that a bullet can move along either axis in one tick.
pub(super) const MAX_STEP: Fx = px(32);
/// The same for a slow bullet, as nearly all are. A power of two.
pub(super) const SLOW_STEP: Fx = px(8);
const GRAZED: u8 = 0x80;

/// An enemy bullet.
#[derive(Clone, Copy, Debug, Default, Persist)]
#[repr(C, align(16))] // So that none lies across two cache lines.
pub struct Bullet {
    position: Vec2,
    velocity: [I6F10; 2],
    born_tick: u16,
    look: u8,
    marks: Marks,
}

const _: () = assert!(size_of::<Bullet>() == 16);

/// The direction of its picture in 1/32 of a turn, and the [`GRAZED`] bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Marks(u8);

impl Persist for Marks {
    fn save(&self, out: &mut Writer<'_>) {
        (if out.takes_cosmetic() { self.0 } else { self.0 & GRAZED }).save(out);
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.0.load(from)
    }
}

#[inline]
fn narrow(velocity: Vec2) -> [I6F10; 2] {
    [velocity.x, velocity.y]
        .map(|part| I6F10::from_bits((part.to_bits() >> 6).clamp(-0x8000, 0x7FFF) as i16))
}

#[inline]
fn facing(heading: Angle) -> u8 {
    ((u32::from(heading.to_bits()) + (1 << 10)) >> 11 & 31) as u8
}

/// Whether `at` is from `start` up to `length` further, in one comparison.
#[inline]
pub(super) fn is_along(at: Fx, start: Fx, length: Fx) -> bool {
    at.wrapping_sub(start).to_bits().cast_unsigned() <= length.to_bits().cast_unsigned()
}

impl Bullet {
    /// One that flies along `heading`, at `speed` pixels a tick.
    #[inline]
    pub fn new(position: Vec2, heading: Angle, speed: Fx, look: u8, now_ticks: u32) -> Self {
        Self {
            position,
            velocity: narrow(heading.vector(speed)),
            born_tick: now_ticks as u16,
            look,
            marks: Marks(facing(heading)),
        }
    }

    #[inline]
    pub(crate) fn position(&self) -> Vec2 {
        self.position
    }

    #[inline]
    pub(crate) fn velocity(&self) -> Vec2 {
        self.velocity.map(Fx::from).into()
    }

    /// Whether it moves no more than [`SLOW_STEP`] along either axis. Both are tested in one word;
    /// a carry between them may let 1/1024 pixel more through.
    #[inline]
    pub(super) fn is_slow(&self) -> bool {
        const LIMITS: u32 = (SLOW_STEP.to_bits().cast_unsigned() >> 6) * 0x1_0001;
        const TOO_HIGH: u32 = !(2 * LIMITS - 0x1_0001);
        let [x, y] = self.velocity.map(|part| u32::from(part.to_bits().cast_unsigned()));
        (x | y << 16).wrapping_add(LIMITS) & TOO_HIGH == 0
    }

    /// One of the rules' looks, which gives its picture and its size.
    #[inline]
    pub(crate) fn look(&self) -> u8 {
        self.look
    }

    /// Which of 32 directions it points in.
    #[inline]
    pub(crate) fn facing(&self) -> u8 {
        self.marks.0 & 31
    }

    /// Ticks since it was fired.
    #[inline]
    pub fn age_ticks(&self, now_ticks: u32) -> u16 {
        (now_ticks as u16).wrapping_sub(self.born_tick)
    }

    /// Its picture stays as it is.
    #[inline]
    pub(super) fn set_velocity(&mut self, velocity: Vec2) {
        self.velocity = narrow(velocity);
    }

    pub(in crate::sim) fn steer(&mut self, velocity: Vec2) {
        self.set_velocity(velocity);
        if velocity != Vec2::ZERO {
            self.marks.0 = self.marks.0 & GRAZED | facing(Angle::of(velocity));
        }
    }

    /// [`Bullet::steer`] to `heading.vector(speed)`, without working the direction out again unless
    /// rounding could give another picture.
    #[inline(always)]
    pub(in crate::sim) fn steer_along(&mut self, heading: Angle, speed: Fx) {
        const SLOWEST: Fx = Fx::lit("0.125");
        const DOUBT: Angle = Angle::from_bits(28);
        let (velocity, least) = (heading.vector(speed), facing(heading - DOUBT));
        if speed < SLOWEST || least != facing(heading + DOUBT) {
            core::hint::cold_path();
            return self.steer(velocity);
        }
        (self.velocity, self.marks.0) = (narrow(velocity), self.marks.0 & GRAZED | least);
    }

    #[inline]
    pub(super) fn has_grazed(&self) -> bool {
        self.marks.0 & GRAZED != 0
    }

    #[inline]
    pub(super) fn mark_grazed(&mut self) {
        self.marks.0 |= GRAZED;
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        self.position += self.velocity();
    }

    /// Moves one tick on. False once it has left the screen.
    #[inline]
    pub fn fly(&mut self) -> bool {
        self.advance();
        self.is_in_play()
    }

    #[inline]
    pub(super) fn is_in_play(&self) -> bool {
        let within = |at: Fx, size: Fx| is_along(at, px(-MARGIN_PX), size + px(2 * MARGIN_PX));
        within(self.position.x, FIELD_MAX.x) && within(self.position.y, FIELD_MAX.y)
    }
}

#[cfg(test)]
mod tests {
    use super::{Angle, Bullet, Fx, GRAZED, Marks};

    #[test]
    fn steering_along_a_heading_is_steering_to_its_velocity() {
        for speed in ["-1", "0", "0.001", "0.125", "0.13", "0.27", "1", "7.3", "511"].map(Fx::lit) {
            for heading in (0..=u16::MAX).map(Angle::from_bits) {
                let [mut short, mut long] =
                    [Bullet { marks: Marks(GRAZED | 5), ..Bullet::default() }; 2];
                short.steer_along(heading, speed);
                long.steer(heading.vector(speed));
                assert_eq!((short.velocity, short.marks), (long.velocity, long.marks));
            }
        }
    }
}
