//! Enemy bullets: those near the ship are tested against it, and then all move and are culled.

mod bullet;
mod contact;

use hadal_engine::Blank;
use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::persist::Persist;
use hadal_engine::pool::{Handle, ProjectilePool, Usage};
use hadal_engine::work::{self, Cause};
use hadal_pack::rules::Current;

pub use bullet::Bullet;
use bullet::Course;
pub(super) use contact::Contact;
use contact::Probe;

use super::pools::AnyPool;
use super::ship::Target;
use super::step::Tick;
use super::{Burst, Cue, Cues, FIELD_MAX};
use crate::capacity::{
    BULLET_BATCHES, BULLET_SLOTS, BULLETS_PER_PUFF, CANCEL_PUFFS, PORT_BULLET_SLOTS,
};
use crate::kinds;

/// A bullet that lingers is removed after about this long.
const LIFETIME_TICKS: u16 = 30 * 60;
/// Ages are checked only once in this many ticks.
const AGE_CHECK_TICKS: u32 = 64;

/// A bullet is removed this far outside the screen.
const MARGIN: Vec2 = Vec2::px(24, 24);

type BulletPool = ProjectilePool<Bullet, { BULLET_SLOTS / 8 }, BULLET_BATCHES>;

#[derive(Blank, Persist)]
pub(crate) struct Bullets(BulletPool);

const _: () = assert!(crate::capacity::STRESS || size_of::<Bullets>() == Bullets::PORT_BYTES);

impl Bullets {
    /// Its size without the `stress` feature.
    pub const PORT_BYTES: usize =
        size_of::<ProjectilePool<Bullet, { PORT_BULLET_SLOTS / 8 }, { PORT_BULLET_SLOTS / 2 }>>();

    pub fn count(&self) -> usize {
        self.0.count()
    }

    pub fn usage(&self) -> Usage {
        self.0.usage()
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (Handle<Bullet>, Bullet)> {
        self.0.iter()
    }

    /// Each one's x, y and [kind](Bullet::picture), oldest first, with the dead far off the screen.
    pub fn columns(&self) -> (&[Fx], &[Fx], &[u16]) {
        self.0.columns()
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
    pub(super) fn spawn_many(&mut self, like: Bullet, count: u32, next: impl FnMut() -> Bullet) {
        self.0.spawn_many(like, count as usize, next);
    }

    #[inline(always)]
    pub(super) fn spawn_all<Order>(&mut self, orders: &[Order], make: impl Fn(&Order) -> Bullet) {
        self.0.spawn_all(orders, make);
    }

    #[inline(always)]
    pub(super) fn despawn(&mut self, bullet: Handle<Bullet>) {
        self.0.despawn(bullet);
    }

    #[inline(always)]
    pub(super) fn get(&self, bullet: Handle<Bullet>) -> Option<Bullet> {
        self.0.get(bullet)
    }

    #[inline(always)]
    pub(super) fn steer(
        &mut self,
        bullet: Handle<Bullet>,
        steer: impl FnOnce(&mut Bullet),
    ) -> bool {
        self.0.change(bullet, steer)
    }

    #[inline(always)]
    pub(super) fn redirect(&mut self, bullet: Handle<Bullet>, heading: Angle, speed: Fx) {
        self.0.redirect(bullet, || Course::along(heading, speed), Bullet::take);
    }

    /// Removes each that `is_hit` picks by its position.
    #[inline(always)]
    pub(super) fn despawn_at(&mut self, is_hit: impl FnMut(Vec2) -> bool) {
        self.0.despawn_at(is_hit);
    }

    /// Clears every bullet.
    pub(super) fn cancel(&mut self, cues: &mut Cues) {
        let positions =
            self.0.iter().step_by(BULLETS_PER_PUFF).map(|(_, bullet)| bullet.position());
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
        let _blame = work::blame(Cause::Bullets);
        for (index, current) in currents {
            work::count(kinds::CURRENT_CHECKS, self.count());
            let (area, pull) =
                ([current.from_px, current.to_px].map(Vec2::from), current.pull.into());
            if work::is_counted() {
                let is_in = |(_, it): &(_, Bullet)| it.position().is_inside(area[0], area[1]);
                let kind = if turns_pictures { kinds::TURNED_BULLETS } else { kinds::BENT_BULLETS };
                work::count(kind, self.iter().filter(is_in).count());
            }
            if turns_pictures {
                self.0.change_within(area, move |it| it.steer(it.velocity() + pull));
            } else {
                self.0.change_within(area, move |it| it.set_velocity(it.velocity() + pull));
            }
            if tick.now_ticks.is_multiple_of(2) {
                tick.cues.push(Cue::Current(index));
            }
        }
    }

    /// Moves every bullet, and says what they have done to the ship.
    pub(super) fn fly(&mut self, ship: Target, tick: &Tick<'_>) -> Contact {
        let _blame = work::blame(Cause::Bullets);
        let mut probe = Probe::new(ship, self.0.top_speed(), tick.rules, tick.revision);
        work::count(kinds::MOVED_BULLETS, self.count());
        match probe.area() {
            Some(area) => self.0.change_and_advance(area, |bullet| probe.test(bullet), bounds()),
            None => self.fly_harmlessly(),
        }
        if tick.now_ticks.is_multiple_of(AGE_CHECK_TICKS) {
            self.0.despawn_while(|oldest| oldest.age_ticks(tick.now_ticks) >= LIFETIME_TICKS);
        }
        probe.contact
    }

    pub(super) fn fly_harmlessly(&mut self) {
        self.0.advance(bounds());
    }
}

fn bounds() -> [Vec2; 2] {
    [-MARGIN, FIELD_MAX + MARGIN]
}
