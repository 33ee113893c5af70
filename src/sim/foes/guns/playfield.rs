//! The guns and bullets, as BulletML acts on them.

use hadal_engine::math::{Angle, Fx, Random, Vec2};
use hadal_engine::pattern::{Field, Shot};
use hadal_engine::persist::{Damaged, Persist, Reader, Writer};
use hadal_engine::pool::{Handle, Pool};
use hadal_engine::work;

use super::Gun;
use crate::sim::{Bullet, Bullets, Revision};
use crate::{capacity, kinds};

/// What a pattern's thread moves and fires from: a [`Kind`], in eight bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Body {
    generation: u32,
    slot: u16,
    is_bullet: bool,
}

enum Kind {
    Gun(Handle<Gun>),
    Bullet(Handle<Bullet>),
}

impl Body {
    #[inline]
    pub fn gun(gun: Handle<Gun>) -> Self {
        let (slot, generation) = gun.to_parts();
        Self { generation, slot, is_bullet: false }
    }

    #[inline]
    pub fn bullet(bullet: Handle<Bullet>) -> Self {
        let (slot, generation) = bullet.to_parts();
        Self { generation, slot, is_bullet: true }
    }

    #[inline(always)]
    fn kind(self) -> Kind {
        match self.is_bullet {
            true => Kind::Bullet(Handle::from_parts(self.slot, self.generation)),
            false => Kind::Gun(Handle::from_parts(self.slot, self.generation)),
        }
    }
}

impl Persist for Body {
    fn save(&self, out: &mut Writer<'_>) {
        self.is_bullet.save(out);
        match self.kind() {
            Kind::Gun(gun) => gun.save(out),
            Kind::Bullet(bullet) => bullet.save(out),
        }
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        *self = if from.read()? { Self::bullet(from.read()?) } else { Self::gun(from.read()?) };
        Ok(())
    }
}

pub(super) struct Playfield<'a> {
    pub guns: &'a mut Pool<Gun, { capacity::GUNS }>,
    pub bullets: &'a mut Bullets,
    pub random: &'a mut Random,
    pub ship: Vec2,
    pub now_ticks: u32,
    pub revision: Revision,
    pub last_to_fire: Handle<Gun>,
    /// Shots that need no handle wait here, since bullets are cheaper made together.
    pub queued: heapless::Vec<Shot, 64>,
}

impl Playfield<'_> {
    /// Makes the bullets that are queued. It must come before any other is made, and at the end.
    #[inline(never)]
    pub fn flush(&mut self) {
        let now_ticks = self.now_ticks;
        self.bullets.spawn_all(&self.queued, move |&shot| bullet_of(shot, now_ticks));
        self.queued.clear();
    }

    /// `None` if `from` must hold its fire.
    #[inline(always)]
    fn open_fire(&mut self, from: Body) -> Option<()> {
        if let Kind::Gun(gun) = from.kind() {
            self.guns.get(gun).filter(|gun| gun.may_fire)?;
            self.last_to_fire = gun;
        }
        if !self.queued.is_empty() {
            self.flush();
        }
        Some(())
    }

    #[cold]
    fn steer_gun(&mut self, gun: Handle<Gun>, heading: Angle, speed: Fx) -> bool {
        let gun = self.guns.get_mut(gun).filter(|gun| !gun.vanished);
        gun.map(|gun| gun.velocity = heading.vector(speed)).is_some()
    }
}

#[inline(always)]
fn bullet_of(shot: Shot, now_ticks: u32) -> Bullet {
    Bullet::new(shot.position, shot.heading, shot.speed, shot.look, now_ticks)
}

impl Field for Playfield<'_> {
    type Body = Body;

    #[inline(always)]
    fn locate(&self, body: Body) -> Option<Vec2> {
        match body.kind() {
            Kind::Gun(gun) => {
                self.guns.get(gun).filter(|gun| !gun.vanished).map(|gun| gun.position)
            }
            Kind::Bullet(bullet) => self.bullets.get(bullet).map(|bullet| bullet.position()),
        }
    }

    fn target(&self) -> Vec2 {
        self.ship
    }

    fn random(&mut self) -> Fx {
        self.random.unit()
    }

    #[inline(always)]
    fn fire(&mut self, from: Body, shot: Shot) -> Option<Body> {
        self.open_fire(from)?;
        work::count(kinds::FIRED_BULLETS, 1);
        self.bullets.spawn(bullet_of(shot, self.now_ticks)).map(Body::bullet)
    }

    #[inline(always)]
    fn locate_and_fire(&mut self, from: Body, aim: impl FnOnce(Vec2, Vec2) -> Shot) -> bool {
        let (position, may_fire) = match from.kind() {
            Kind::Gun(gun) => match self.guns.get(gun) {
                Some(&Gun { position, may_fire, vanished: false, .. }) => {
                    if may_fire {
                        self.last_to_fire = gun;
                    }
                    (position, may_fire)
                }
                _ => return false,
            },
            Kind::Bullet(bullet) => match self.bullets.get(bullet) {
                Some(bullet) => (bullet.position(), true),
                None => return false,
            },
        };
        let shot = aim(position, self.ship);
        work::count(kinds::FIRED_BULLETS, may_fire.into());
        if may_fire && self.queued.push(shot).is_ok() && self.queued.is_full() {
            self.flush();
        }
        true
    }

    #[inline(never)]
    fn fire_many(
        &mut self,
        from: Body,
        position: Vec2,
        count: u32,
        mut next: impl FnMut() -> Shot,
    ) {
        if self.open_fire(from).is_some() {
            let now_ticks = self.now_ticks;
            let still = Bullet::new(position, Angle::ZERO, Fx::ZERO, 0, now_ticks);
            self.bullets.spawn_many(still, count, move || {
                work::count(kinds::FIRED_BULLETS, 1);
                bullet_of(next(), now_ticks)
            });
        }
    }

    #[inline]
    fn takes_courses(&self) -> bool {
        self.revision.steers_by_courses()
    }

    fn steer(&mut self, body: Body, velocity: Vec2) {
        match body.kind() {
            Kind::Gun(gun) => {
                if let Some(gun) = self.guns.get_mut(gun) {
                    gun.velocity = velocity;
                }
            }
            Kind::Bullet(bullet) => {
                self.bullets.steer(bullet, |bullet| bullet.steer(velocity));
            }
        }
    }

    #[inline(always)]
    fn steer_along(&mut self, body: Body, heading: Angle, speed: Fx) -> bool {
        match body.kind() {
            Kind::Gun(gun) => self.steer_gun(gun, heading, speed),
            Kind::Bullet(bullet) => {
                self.bullets.steer(bullet, |bullet| bullet.steer_along(heading, speed))
            }
        }
    }

    #[inline(always)]
    fn steer_course(&mut self, body: Body, heading: Angle, speed: Fx) {
        match body.kind() {
            Kind::Gun(gun) => _ = self.steer_gun(gun, heading, speed),
            Kind::Bullet(bullet) => self.bullets.redirect(bullet, heading, speed),
        }
    }

    fn vanish(&mut self, body: Body) {
        match body.kind() {
            Kind::Gun(gun) => {
                if let Some(gun) = self.guns.get_mut(gun) {
                    gun.vanished = true;
                }
            }
            Kind::Bullet(bullet) => self.bullets.despawn(bullet),
        }
    }
}
