//! The guns and bullets, as BulletML acts on them.

use hadal_engine::math::{Angle, Fx, Random, Vec2};
use hadal_engine::pattern::{Field, Shot};
use hadal_engine::persist::{Damaged, Persist, Reader, Writer};
use hadal_engine::pool::{Handle, Pool};

use super::Gun;
use crate::capacity;
use crate::sim::{Bullet, Bullets};

/// What a pattern's thread moves and fires from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Body {
    Gun(Handle<Gun>),
    Bullet(Handle<Bullet>),
}

impl Default for Body {
    fn default() -> Self {
        Self::Gun(Handle::NONE)
    }
}

impl Persist for Body {
    fn save(&self, out: &mut Writer<'_>) {
        matches!(self, Self::Bullet(_)).save(out);
        match self {
            Self::Gun(gun) => gun.save(out),
            Self::Bullet(bullet) => bullet.save(out),
        }
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        *self = if from.read()? { Self::Bullet(from.read()?) } else { Self::Gun(from.read()?) };
        Ok(())
    }
}

pub(super) struct Playfield<'a> {
    pub guns: &'a mut Pool<Gun, { capacity::GUNS }>,
    pub bullets: &'a mut Bullets,
    pub random: &'a mut Random,
    pub ship: Vec2,
    pub now_ticks: u32,
    pub last_muzzle: Option<Vec2>,
}

impl Playfield<'_> {
    #[cold]
    fn steer_gun(&mut self, gun: Handle<Gun>, heading: Angle, speed: Fx) -> bool {
        let gun = self.guns.get_mut(gun).filter(|gun| !gun.vanished);
        gun.map(|gun| gun.velocity = heading.vector(speed)).is_some()
    }
}

impl Field for Playfield<'_> {
    type Body = Body;

    #[inline]
    fn locate(&self, body: Body) -> Option<Vec2> {
        match body {
            Body::Gun(gun) => {
                self.guns.get(gun).filter(|gun| !gun.vanished).map(|gun| gun.position)
            }
            Body::Bullet(bullet) => self.bullets.get(bullet).map(Bullet::position),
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
        if let Body::Gun(gun) = from {
            self.last_muzzle = Some(self.guns.get(gun).filter(|gun| gun.may_fire)?.position);
        }
        let bullet =
            Bullet::new(shot.position, shot.heading, shot.speed, shot.look, self.now_ticks);
        self.bullets.spawn(bullet).map(Body::Bullet)
    }

    fn steer(&mut self, body: Body, velocity: Vec2) {
        match body {
            Body::Gun(gun) => {
                if let Some(gun) = self.guns.get_mut(gun) {
                    gun.velocity = velocity;
                }
            }
            Body::Bullet(bullet) => {
                if let Some(bullet) = self.bullets.get_mut(bullet) {
                    bullet.steer(velocity);
                }
            }
        }
    }

    #[inline(always)]
    fn steer_along(&mut self, body: Body, heading: Angle, speed: Fx) -> bool {
        match body {
            Body::Gun(gun) => self.steer_gun(gun, heading, speed),
            Body::Bullet(bullet) => {
                self.bullets.get_mut(bullet).map(|b| b.steer_along(heading, speed)).is_some()
            }
        }
    }

    fn vanish(&mut self, body: Body) {
        match body {
            Body::Gun(gun) => {
                if let Some(gun) = self.guns.get_mut(gun) {
                    gun.vanished = true;
                }
            }
            Body::Bullet(bullet) => self.bullets.despawn(bullet),
        }
    }
}
