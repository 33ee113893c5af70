//! The spawn lab's tick: bullets are thrown, fly straight, and hit nothing.

use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::profile::Profiler;

use super::step::Tick;
use super::{Bullet, Bullets};
use crate::assets::Sfx;
use crate::zones;

/// Where the stream comes from.
pub(crate) const LAB_NOZZLE: Vec2 = Vec2::px(24, 143);
const STREAM_PER_TICK: u32 = 8;
const STREAM_SPREAD_BITS: u32 = 7000;
const BURST: u32 = 1000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LabInput {
    pub target: Vec2,
    /// Throw a few at the target.
    pub streams: bool,
    /// Throw very many from it.
    pub bursts: bool,
}

pub(super) fn step(
    input: LabInput,
    bullets: &mut Bullets,
    tick: &mut Tick<'_>,
    profiler: &mut Profiler,
) {
    let (aim, looks) = (Angle::of(input.target - LAB_NOZZLE), tick.rules.looks.len() as u32);
    let mut throw = |count: u32, from: Vec2, spread_bits: u32| {
        for _ in 0..count {
            let stray = tick.random.below(spread_bits).wrapping_sub(spread_bits / 2);
            let (speed, look) = (Fx::ONE + tick.random.unit() * 3, tick.random.below(looks) as u8);
            bullets.spawn(Bullet::new(from, aim + Angle::from_bits(stray as u16), speed, look, 0));
        }
    };
    profiler.enter(zones::PATTERNS);
    if input.streams {
        throw(STREAM_PER_TICK, LAB_NOZZLE, STREAM_SPREAD_BITS);
        tick.cues.sound(Sfx::EnemyFire);
    }
    if input.bursts {
        throw(BURST, input.target, 1 << u16::BITS);
        tick.cues.sound(Sfx::BlastMedium);
    }
    profiler.switch(zones::BULLETS);
    bullets.fly_harmlessly();
    profiler.leave();
}
