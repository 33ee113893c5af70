//! Enemy bullets: the hot loop. A bullet is 16 bytes, and one pass moves it, culls it and tests
//! it against the ship.

use fixed::types::I6F10;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::pool::Pool;
use hadal_pack::rules::Rules;

use super::{FIELD_MAX, Spark, World};
use crate::assets::{Clip, Sfx};
use crate::capacity::BULLET_SLOTS;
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

/// An enemy bullet.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))] // So that none lies across two cache lines.
pub struct Bullet {
    pub(crate) position: Vec2,
    velocity: [I6F10; 2],
    born_tick: u16,
    pub(crate) look: u8,
    /// The direction in 1/32 of a turn, and the [`GRAZED`] bit.
    marks: u8,
}

hadal_engine::persist_struct!(Bullet { position, velocity, born_tick, look, marks });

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

    /// Which of 32 directions it points in.
    #[inline]
    pub(crate) fn facing(&self) -> u8 {
        self.marks & 31
    }

    /// Moves one tick on. False once it has left the screen.
    #[inline]
    pub fn fly(&mut self) -> bool {
        self.position += self.velocity();
        let within = |at: Fx, size: Fx| {
            at.wrapping_add(px(MARGIN_PX)).to_bits().cast_unsigned()
                <= (size + px(2 * MARGIN_PX)).to_bits().cast_unsigned()
        };
        within(self.position.x, FIELD_MAX.x) && within(self.position.y, FIELD_MAX.y)
    }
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

#[inline(never)]
fn fly_all(bullets: &mut Pool<Bullet, BULLET_SLOTS>, contact: &mut Contact<'_>) {
    let corner = contact.ship - Vec2::new(contact.reach, contact.reach);
    let side = contact.reach.to_bits().cast_unsigned() * 2;
    bullets.update(|bullet| {
        let stays = bullet.fly();
        let Vec2 { x, y } = bullet.position - corner;
        if x.to_bits().cast_unsigned() < side && y.to_bits().cast_unsigned() < side {
            contact.test(bullet);
        }
        stays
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
        let mut cursor = self.bullets.all();
        while let Some((handle, bullet)) = self.bullets.next_mut(&mut cursor)
            && bullet.age_ticks(self.ticks) >= LIFETIME_TICKS
        {
            self.bullets.despawn(handle);
        }
    }

    /// Currents pull on the bullets in them, and show as streaks.
    fn bend_bullets(&mut self, cx: &Context<'_>) {
        // Working a direction out is dear, so bent bullets turn their pictures only now and then.
        let turns_pictures = self.ticks.is_multiple_of(8);
        for [from, to, pull] in self.water.currents(cx.rules()) {
            self.bullets.update(|bullet| {
                if bullet.position.is_inside(from, to) {
                    let velocity = bullet.velocity() + pull;
                    bullet.velocity = narrow(velocity);
                    if turns_pictures {
                        bullet.steer(velocity);
                    }
                }
                true
            });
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
        let mut cursor = self.bullets.all();
        while let Some(handle) = self.bullets.next(&mut cursor) {
            let Some(position) = self.bullets.get(handle).map(|bullet| bullet.position) else {
                continue;
            };
            self.bullets.despawn(handle);
            if to_pearls {
                self.drop_pearl(position, cx);
            }
            if self.effects.particles.room() > PUFF_HEADROOM {
                self.effects.emit(Spark::new(Clip::Cancel), position, 1, cx);
            }
        }
    }
}
