//! Enemy bullets: the hot loop. One pass moves each, culls it and tests it against the ship.

mod bullet;
mod contact;

use core::hint::cold_path;

use hadal_engine::Blank;
use hadal_engine::math::{Fx, Vec2};
use hadal_engine::persist::Persist;
use hadal_engine::pool::{Handle, PackedPool, Usage};
use hadal_pack::rules::Current;

pub use bullet::Bullet;
use bullet::is_along;
use contact::{Contact, Probe};

use super::pools::AnyPool;
use super::ship::Target;
use super::step::Tick;
use super::{Burst, Cue, Cues, FIELD_MAX};
use crate::capacity::{BULLET_BATCHES, BULLET_SLOTS, CANCEL_PUFFS};

/// A bullet that lingers is removed after about this long.
const LIFETIME_TICKS: u16 = 30 * 60;
/// Ages are checked only once in this many ticks.
const AGE_CHECK_TICKS: u32 = 64;

type BulletPool = PackedPool<Bullet, BULLET_SLOTS, BULLET_BATCHES>;

#[derive(Blank, Persist)]
pub(crate) struct Bullets(BulletPool);

impl Bullets {
    pub fn count(&self) -> usize {
        self.0.count()
    }

    pub fn usage(&self) -> Usage {
        self.0.usage()
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (Handle<Bullet>, &Bullet)> {
        self.0.iter()
    }

    /// Between ticks, exactly the living.
    pub fn as_slice(&self) -> &[Bullet] {
        self.0.as_slice()
    }

    pub(super) fn pool(&self) -> &dyn AnyPool {
        &self.0
    }

    pub(super) fn pool_mut(&mut self) -> &mut dyn AnyPool {
        &mut self.0
    }

    /// The bot tells bullets apart by their numbers, so every run gives those out alike.
    pub(super) fn renumber(&mut self) {
        self.0.open(self.0.usage().capacity as usize);
    }

    #[inline(always)]
    pub(super) fn spawn(&mut self, bullet: Bullet) -> Option<Handle<Bullet>> {
        self.0.spawn(bullet)
    }

    #[inline(always)]
    pub(super) fn despawn(&mut self, bullet: Handle<Bullet>) {
        self.0.despawn(bullet);
    }

    #[inline(always)]
    pub(super) fn get(&self, bullet: Handle<Bullet>) -> Option<&Bullet> {
        self.0.get(bullet)
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, bullet: Handle<Bullet>) -> Option<&mut Bullet> {
        self.0.get_mut(bullet)
    }

    /// Clears every bullet.
    pub(super) fn cancel(&mut self, cues: &mut Cues) {
        let positions = self.0.iter().map(|(_, bullet)| bullet.position());
        cues.bursts(Burst::BulletCancelled, positions.take(CANCEL_PUFFS));
        self.0.clear();
    }

    /// Currents pull on the bullets in them.
    pub(super) fn bend<'a>(
        &mut self,
        currents: impl Iterator<Item = (u16, &'a Current)>,
        tick: &mut Tick<'_>,
    ) {
        // Working a direction out is dear, so bent bullets turn their pictures only now and then.
        let turns_pictures = tick.now_ticks.is_multiple_of(8);
        for (index, current) in currents {
            let (area, pull) =
                ([current.from_px, current.to_px].map(Vec2::from), current.pull.into());
            if turns_pictures {
                change_within(&mut self.0, area, move |it| it.steer(it.velocity() + pull));
            } else {
                change_within(&mut self.0, area, move |it| it.set_velocity(it.velocity() + pull));
            }
            if tick.now_ticks.is_multiple_of(2) {
                tick.cues.push(Cue::Current(index));
            }
        }
    }

    /// Moves every bullet, and says what they have done to the ship.
    pub(super) fn fly(&mut self, ship: Target, tick: &Tick<'_>) -> Contact {
        let mut probe = Probe::new(ship, tick.rules, tick.revision);
        fly_all(&mut self.0, &mut probe);
        if tick.now_ticks.is_multiple_of(AGE_CHECK_TICKS) {
            self.remove_lingering(tick.now_ticks);
        }
        probe.contact
    }

    pub(super) fn fly_harmlessly(&mut self) {
        self.0.update(Bullet::fly);
    }

    /// The oldest come first, so the first young one ends the search.
    fn remove_lingering(&mut self, now_ticks: u32) {
        let is_old = |bullet: &Bullet| bullet.age_ticks(now_ticks) >= LIFETIME_TICKS;
        if self.0.iter().next().is_some_and(|(_, oldest)| is_old(oldest)) {
            let mut all_are_old = true;
            self.0.retain(|bullet| {
                all_are_old &= is_old(bullet);
                !all_are_old
            });
        }
    }
}

fn fly_all(bullets: &mut BulletPool, probe: &mut Probe<'_>) {
    let slow_square = probe.slow_square();
    let (left, width) = probe.open_water();
    bullets.update(move |bullet| {
        bullet.advance();
        // Two comparisons settle most bullets: those that are on screen and far from the ship.
        let Vec2 { x, y } = bullet.position();
        if is_along(x, left, width) && is_along(y, Fx::ZERO, FIELD_MAX.y) {
            return true;
        }
        cold_path();
        if !bullet.is_slow() || slow_square.contains(bullet.position()) {
            probe.test(bullet);
        }
        bullet.is_in_play()
    });
}

fn change_within(bullets: &mut BulletPool, [from, to]: [Vec2; 2], change: impl Fn(&mut Bullet)) {
    bullets.update(move |bullet| {
        if bullet.position().is_inside(from, to) {
            change(bullet);
        }
        true
    });
}
