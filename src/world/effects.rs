//! What is only for the eye: particles, shake and flash. They have their own random stream, play
//! on through a hit-stop, and are in snapshots but not in the state hash.

use hadal_engine::animation::Animator;
use hadal_engine::math::{Angle, Fx, Random, Vec2, px};
use hadal_engine::persist::{Damaged, Persist, Reader, Writer};
use hadal_engine::pool::Pool;

use crate::assets::{Clip, Sfx};
use crate::capacity;
use crate::context::Context;

/// Water slows a particle to this share of its speed each tick.
const DRAG: Fx = Fx::lit("0.93");
/// A growing particle ends at this scale.
const MAX_SCALE: Fx = px(5);
/// Ends a particle whose clip loops.
const MAX_AGE_TICKS: u8 = 120;

/// A kind of particle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spark {
    clip: Clip,
    velocity: Vec2,
    scatter_speed: Fx,
    growth: Fx,
}

impl Spark {
    /// Plays `clip` once, where it is put.
    pub const fn new(clip: Clip) -> Self {
        Self { clip, velocity: Vec2::ZERO, scatter_speed: Fx::ZERO, growth: Fx::ZERO }
    }

    /// Flies off in any direction, at up to this speed.
    pub const fn scattered(self, speed_px: i32) -> Self {
        Self { scatter_speed: px(speed_px), ..self }
    }

    /// Starts with this velocity, and points along it.
    pub const fn thrown(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Is drawn as a ring, which grows from nothing by this many hundredths of its size each tick.
    pub const fn growing(self, percent: i32) -> Self {
        Self { growth: Fx::from_bits(percent * 655), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, Persist)]
pub(crate) struct Particle {
    pub position: Vec2,
    pub animator: Animator,
    /// Zero for a particle that is drawn at its own size.
    pub scale: Fx,
    pub heading: Angle,
    velocity: Vec2,
    growth: Fx,
    age_ticks: u8,
}

pub(crate) struct Effects {
    pub random: Random,
    pub particles: Pool<Particle, { capacity::PARTICLES }>,
    /// How far the picture is thrown in this tick.
    pub shake_px: [i8; 2],
    /// How white the picture is, of 255.
    pub flash: u8,
    shake_ticks: u8,
}

impl Effects {
    pub const fn new() -> Self {
        Self {
            random: Random::new(0),
            particles: Pool::new(),
            shake_px: [0; 2],
            flash: 0,
            shake_ticks: 0,
        }
    }

    pub fn reseed(&mut self, seed: u32) {
        (self.random, self.shake_px, self.flash, self.shake_ticks) =
            (Random::new(!seed), [0; 2], 0, 0);
    }

    pub fn emit(&mut self, spark: Spark, position: Vec2, count: u8, cx: &Context<'_>) {
        for _ in 0..count {
            let scatter = self.random.angle().vector(self.random.unit() * spark.scatter_speed);
            self.particles.spawn(Particle {
                position,
                animator: Animator::new(cx.content.clip(spark.clip)),
                scale: spark.growth,
                heading: Angle::of(spark.velocity),
                velocity: spark.velocity + scatter,
                growth: spark.growth,
                age_ticks: 0,
            });
        }
    }

    /// A layered explosion of `size` 1 to 3, with its sound.
    pub fn blast(&mut self, size: u8, position: Vec2, cx: &mut Context<'_>) {
        let (clip, sfx) = match size {
            0 => return,
            1 => (Clip::BlastSmall, Sfx::BlastSmall),
            2 => (Clip::BlastMedium, Sfx::BlastMedium),
            _ => (Clip::BlastLarge, Sfx::BlastLarge),
        };
        let extra = size.min(3) - 1;
        self.emit(Spark::new(Clip::Debris).scattered(3), position, extra, cx);
        self.emit(
            Spark::new(Clip::BlastSmall).scattered(2 + i32::from(extra)),
            position,
            extra * 2,
            cx,
        );
        self.emit(Spark::new(clip), position, 1, cx);
        self.emit(Spark::new(Clip::Bubble).scattered(2), position, 1 + extra * 2, cx);
        self.shake(extra * 6);
        cx.play_at(sfx.name(), position);
    }

    pub fn shake(&mut self, ticks: u8) {
        self.shake_ticks = self.shake_ticks.max(ticks);
    }

    pub fn update(&mut self, cx: &Context<'_>) {
        let clips = &cx.rules().clips;
        self.particles.update(|particle| {
            particle.position += particle.velocity;
            particle.velocity = particle.velocity * DRAG;
            particle.scale = particle.scale.wrapping_add(particle.growth);
            particle.age_ticks = particle.age_ticks.saturating_add(1);
            particle.animator.advance(clips)
                && particle.scale < MAX_SCALE
                && particle.age_ticks < MAX_AGE_TICKS
        });
        self.flash = self.flash.saturating_sub(10);
        self.shake_ticks = self.shake_ticks.saturating_sub(1);
        let reach_px = u32::from(self.shake_ticks.div_ceil(4).min(4));
        self.shake_px =
            [(); 2].map(|()| self.random.below(2 * reach_px + 1) as i8 - reach_px as i8);
    }

    /// Plays effects out when nothing else moves.
    pub fn settle(&mut self, cx: &Context<'_>) {
        self.update(cx);
        self.particles.sweep();
    }
}

impl Persist for Effects {
    fn save(&self, out: &mut Writer<'_>) {
        if !out.is_hash() {
            self.random.save(out);
            self.particles.save(out);
            self.shake_px.save(out);
            [self.flash, self.shake_ticks].save(out);
        }
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.random.load(from)?;
        self.particles.load(from)?;
        self.shake_px.load(from)?;
        [self.flash, self.shake_ticks] = from.read()?;
        Ok(())
    }
}
