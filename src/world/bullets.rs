//! Enemy bullets: the hot loop. A bullet is 16 bytes, and one pass moves it, culls it and tests
//! it against the ship.

use core::hint::cold_path;

use fixed::types::I6F10;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::persist::Persist;
use hadal_engine::pool::PackedPool;
use hadal_pack::rules::Rules;

use super::{FIELD_MAX, Spark, World};
use crate::assets::{Clip, Sfx};
use crate::capacity::{BULLET_BATCHES, BULLET_SLOTS};
use crate::context::Context;

/// A bullet is removed this far outside the screen.
const MARGIN_PX: i32 = 24;
/// Beyond this along either axis, no bullet can touch or graze the ship.
const NEAR_PX: i32 = 56;
/// A bullet that lingers is removed after about this long.
const LIFETIME_TICKS: u16 = 30 * 60;
/// Ages are checked only once in this many ticks.
const AGE_CHECK_TICKS: u32 = 64;
/// Half of the greatest speed that a bullet can hold.
const MAX_HALF_STEP: Fx = px(16);
const GRAZED: u8 = 0x80;
/// A cancelled bullet leaves a puff only while this many particle slots are free.
const PUFF_HEADROOM: usize = 48;

/// Where enemy bullets are kept.
pub(crate) type Bullets = PackedPool<Bullet, BULLET_SLOTS, BULLET_BATCHES>;

/// An enemy bullet.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))] // So that none lies across two cache lines.
#[derive(Persist)]
pub struct Bullet {
    pub(crate) position: Vec2,
    velocity: [I6F10; 2],
    born_tick: u16,
    pub(crate) look: u8,
    /// The direction in 1/32 of a turn, and the [`GRAZED`] bit.
    marks: u8,
}

const _: () = assert!(size_of::<Bullet>() == 16);

#[inline]
fn narrow(velocity: Vec2) -> [I6F10; 2] {
    [velocity.x, velocity.y]
        .map(|part| I6F10::from_bits((part.to_bits() >> 6).clamp(-0x8000, 0x7FFF) as i16))
}

#[inline]
fn facing(heading: Angle) -> u8 {
    ((u32::from(heading.to_bits()) + (1 << 10)) >> 11 & 31) as u8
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
            marks: facing(heading),
        }
    }

    #[inline]
    pub(crate) fn velocity(&self) -> Vec2 {
        self.velocity.map(Fx::from).into()
    }

    /// Ticks since it was fired.
    #[inline]
    pub fn age_ticks(&self, now_ticks: u32) -> u16 {
        (now_ticks as u16).wrapping_sub(self.born_tick)
    }

    pub(crate) fn steer(&mut self, velocity: Vec2) {
        self.velocity = narrow(velocity);
        if velocity != Vec2::ZERO {
            self.marks = self.marks & GRAZED | facing(Angle::of(velocity));
        }
    }

    /// [`Bullet::steer`] to `heading.vector(speed)`, without working the direction out again unless
    /// rounding could give another picture.
    #[inline(always)]
    pub(crate) fn steer_along(&mut self, heading: Angle, speed: Fx) {
        const SLOWEST: Fx = Fx::lit("0.125");
        const DOUBT: Angle = Angle::from_bits(28);
        let (velocity, least) = (heading.vector(speed), facing(heading - DOUBT));
        if speed < SLOWEST || least != facing(heading + DOUBT) {
            core::hint::cold_path();
            return self.steer(velocity);
        }
        (self.velocity, self.marks) = (narrow(velocity), self.marks & GRAZED | least);
    }

    /// Which of 32 directions it points in.
    #[inline]
    pub(crate) fn facing(&self) -> u8 {
        self.marks & 31
    }

    /// Moves one tick on. False once it has left the screen.
    #[inline]
    pub fn fly(&mut self) -> bool {
        self.position += self.velocity();
        self.is_in_play()
    }

    #[inline]
    fn is_in_play(&self) -> bool {
        let within = |at: Fx, size: Fx| is_along(at, px(-MARGIN_PX), size + px(2 * MARGIN_PX));
        within(self.position.x, FIELD_MAX.x) && within(self.position.y, FIELD_MAX.y)
    }
}

/// Whether `at` is from `start` up to `length` further, in one comparison.
#[inline]
fn is_along(at: Fx, start: Fx, length: Fx) -> bool {
    at.wrapping_sub(start).to_bits().cast_unsigned() <= length.to_bits().cast_unsigned()
}

/// What this tick's bullets do to the ship.
struct Contact<'a> {
    ship: Vec2,
    /// No bullet further than this along either axis needs a closer look.
    reach: Fx,
    rules: &'a Rules<'a>,
    struck: bool,
    grazes: u32,
}

impl<'a> Contact<'a> {
    fn new(ship: Vec2, exposed: bool, rules: &'a Rules<'a>) -> Self {
        let widest = rules.looks.iter().map(|look| look.radius_px).max().unwrap_or_default();
        let hit = rules.tuning.hit_radius_px.saturating_add(MAX_HALF_STEP);
        let reach = widest.saturating_add(hit.max(rules.tuning.graze_radius_px));
        let reach = if exposed { reach.clamp(Fx::ZERO, px(NEAR_PX)) } else { Fx::ZERO };
        Self { ship, reach, rules, struck: false, grazes: 0 }
    }

    /// The left edge and the width of the wider side of the screen that is out of reach.
    fn open_water(&self) -> (Fx, Fx) {
        let ship = self.ship.x.clamp(Fx::ZERO, FIELD_MAX.x);
        if ship < FIELD_MAX.x / 2 {
            (ship + self.reach, FIELD_MAX.x - ship - self.reach)
        } else {
            (Fx::ZERO, ship - self.reach - Fx::DELTA)
        }
    }

    /// Out of line, so that the loop over all bullets keeps its values in registers.
    #[cold]
    #[inline(never)]
    fn test(&mut self, bullet: &mut Bullet) {
        let (gap, tuning) = (bullet.position - self.ship, self.rules.tuning);
        let look = self.rules.looks.get(usize::from(bullet.look));
        let radius = look.map_or(Fx::ZERO, |look| look.radius_px);
        let within = |gap: Vec2, reach| gap.is_within(Vec2::ZERO, radius.saturating_add(reach));
        // Half a step back as well, so that a fast bullet cannot skip the hitbox.
        let midway = gap - bullet.velocity() * const { Fx::lit("0.5") };
        self.struck |= within(gap, tuning.hit_radius_px) || within(midway, tuning.hit_radius_px);
        if bullet.marks & GRAZED == 0 && within(gap, tuning.graze_radius_px) {
            bullet.marks |= GRAZED;
            self.grazes += 1;
        }
    }
}

fn fly_all(bullets: &mut Bullets, contact: &mut Contact<'_>) {
    let corner = contact.ship - Vec2::new(contact.reach, contact.reach);
    let side = contact.reach.to_bits().cast_unsigned() * 2;
    let (left, width) = contact.open_water();
    bullets.update(move |bullet| {
        bullet.position += bullet.velocity();
        // Two comparisons settle most bullets: those that are on screen and far from the ship.
        let Vec2 { x, y } = bullet.position;
        if is_along(x, left, width) && is_along(y, Fx::ZERO, FIELD_MAX.y) {
            return true;
        }
        cold_path();
        let Vec2 { x, y } = bullet.position - corner;
        if y.to_bits().cast_unsigned() < side && x.to_bits().cast_unsigned() < side {
            contact.test(bullet);
        }
        bullet.is_in_play()
    });
}

fn bend_all(bullets: &mut Bullets, [from, to]: [Vec2; 2], bend: impl Fn(&mut Bullet)) {
    bullets.update(move |bullet| {
        if bullet.position.is_inside(from, to) {
            bend(bullet);
        }
        true
    });
}

impl World {
    pub(super) fn move_bullets(&mut self, cx: &mut Context<'_>) {
        self.bend_bullets(cx);
        let (rules, ship) = (cx.rules(), self.ship_position());
        let mut contact = Contact::new(ship, self.ship.is_exposed(), rules);
        fly_all(&mut self.bullets, &mut contact);
        if self.ticks.is_multiple_of(AGE_CHECK_TICKS) {
            self.remove_lingering_bullets();
        }
        let Contact { struck, grazes, .. } = contact;
        if grazes > 0 {
            (0..grazes).for_each(|_| self.score.graze(rules.tuning));
            self.effects.emit(Spark::new(Clip::Graze).scattered(3), ship, 1, cx);
            cx.play_at(Sfx::Graze.name(), ship);
        }
        if struck {
            self.strike_ship(cx);
        }
    }

    /// The oldest come first, so the first young one ends the search.
    fn remove_lingering_bullets(&mut self) {
        let is_old = |bullet: &Bullet| bullet.age_ticks(self.ticks) >= LIFETIME_TICKS;
        if self.bullets.iter().next().is_some_and(|(_, oldest)| is_old(oldest)) {
            let mut all_are_old = true;
            self.bullets.retain(|bullet| {
                all_are_old &= is_old(bullet);
                !all_are_old
            });
        }
    }

    /// Currents pull on the bullets in them, and show as streaks.
    fn bend_bullets(&mut self, cx: &Context<'_>) {
        // Working a direction out is dear, so bent bullets turn their pictures only now and then.
        let turns_pictures = self.ticks.is_multiple_of(8);
        for [from, to, pull] in self.water.currents(cx.rules()) {
            if turns_pictures {
                bend_all(&mut self.bullets, [from, to], move |it| it.steer(it.velocity() + pull));
            } else {
                bend_all(&mut self.bullets, [from, to], move |it| {
                    it.velocity = narrow(it.velocity() + pull);
                });
            }
            if self.ticks.is_multiple_of(2) {
                let (size, random) = (to - from, &mut self.effects.random);
                let within = Vec2::new(
                    size.x.wrapping_mul(random.unit()),
                    size.y.wrapping_mul(random.unit()),
                );
                let streak = Spark::new(Clip::CurrentStreak).thrown(Angle::of(pull).vector(px(4)));
                self.effects.emit(streak, from + within, 1, cx);
            }
        }
    }

    /// Clears every enemy bullet. With `to_pearls`, each is worth a pearl.
    pub(super) fn cancel_bullets(&mut self, to_pearls: bool, cx: &Context<'_>) {
        if to_pearls {
            self.turn_bullets_to_pearls(cx);
        }
        let puffs = self.effects.particles.room().saturating_sub(PUFF_HEADROOM);
        for (_, bullet) in self.bullets.iter().take(puffs) {
            self.effects.emit(Spark::new(Clip::Cancel), bullet.position, 1, cx);
        }
        self.bullets.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::{Angle, Bullet, Fx, GRAZED};

    #[test]
    fn steering_along_a_heading_is_steering_to_its_velocity() {
        for speed in ["-1", "0", "0.001", "0.125", "0.13", "0.27", "1", "7.3", "511"].map(Fx::lit) {
            for heading in (0..=u16::MAX).map(Angle::from_bits) {
                let [mut short, mut long] = [Bullet { marks: GRAZED | 5, ..Bullet::default() }; 2];
                short.steer_along(heading, speed);
                long.steer(heading.vector(speed));
                assert_eq!((short.velocity, short.marks), (long.velocity, long.marks));
            }
        }
    }
}
