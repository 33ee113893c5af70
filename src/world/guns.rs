//! Guns start BulletML patterns, and this is the field that the patterns act on.
//! An ordinary enemy holds its fire off screen, at the edge and at point-blank range.

use hadal_engine::math::{Angle, Fx, Random, Vec2, px};
use hadal_engine::pattern::{Field, Launch, Shot};
use hadal_engine::persist::{Damaged, Persist, Reader, Writer};
use hadal_engine::pool::{Handle, Pool};
use hadal_pack::patterns::PatternId;
use hadal_pack::rules::{self, BreedId, GunId};
use hadal_pack::{Name, Span};

use super::{Bullet, Bullets, EnemyHandle, FIELD_MAX, FIELD_MIN, World, is_near_field};
use crate::assets::Sfx;
use crate::capacity;
use crate::context::Context;

const EDGE_PX: i32 = 8;
const POINT_BLANK: Fx = px(52);

/// Why a gun exists, which says when it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr, Persist)]
#[repr(u8)]
pub(super) enum Mount {
    /// With its carrier.
    #[default]
    Breed,
    /// Also with the boss's attack.
    Attack,
    /// Also after one pattern.
    Leg,
    /// After one pattern; its carrier is already dead.
    Death,
}

#[derive(Clone, Copy, Debug, Default, Persist)]
pub(crate) struct Gun {
    carrier: EnemyHandle,
    position: Vec2,
    /// How far, and how fast, the pattern has moved its own emitter.
    drift: Vec2,
    velocity: Vec2,
    id: u16,
    wait_ticks: u16,
    mount: Mount,
    mirrored: bool,
    firing: bool,
    vanished: bool,
    may_fire: bool,
}

/// What a pattern's thread moves and fires from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Body {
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

struct Playfield<'a> {
    guns: &'a mut Pool<Gun, { capacity::GUNS }>,
    bullets: &'a mut Bullets,
    random: &'a mut Random,
    ship: Vec2,
    now_ticks: u32,
    last_muzzle: Option<Vec2>,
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
            Body::Bullet(bullet) => self.bullets.get(bullet).map(|bullet| bullet.position),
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
                self.guns.get_mut(gun).into_iter().for_each(|gun| gun.velocity = velocity)
            }
            Body::Bullet(bullet) => {
                self.bullets.get_mut(bullet).into_iter().for_each(|b| b.steer(velocity))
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
                self.guns.get_mut(gun).into_iter().for_each(|gun| gun.vanished = true)
            }
            Body::Bullet(bullet) => drop(self.bullets.despawn(bullet)),
        }
    }
}

impl World {
    /// Gives `enemy`, or the parts of it that they name, the guns in `span`.
    pub(super) fn mount_guns(
        &mut self,
        enemy: EnemyHandle,
        span: Span,
        mount: Mount,
        cx: &Context<'_>,
    ) {
        let reserved = if self.boss_of(enemy).is_some() { 0 } else { capacity::BOSS_GUNS };
        for (id, kind) in (span.first..).zip(span.of(cx.rules().guns)) {
            if kind.min_difficulty > self.timeline.level {
                continue;
            }
            let parts = (kind.from != Name::NONE).then(|| self.enemies.find(enemy, kind.from));
            let body = parts.is_none().then_some(enemy);
            for carrier in parts.into_iter().flatten().chain(body) {
                let gun = Gun {
                    carrier,
                    position: self.muzzle(carrier, kind, cx).unwrap_or_default(),
                    id: id as u16,
                    wait_ticks: kind.delay_ticks,
                    mount,
                    mirrored: self.enemies.get(carrier).is_some_and(|actor| actor.body.mirrored),
                    ..Gun::default()
                };
                self.guns.spawn_leaving(reserved, gun);
            }
        }
    }

    /// Lets `pattern` steer a bullet that has no script yet.
    pub fn script_bullet(&mut self, bullet: Handle<Bullet>, pattern: PatternId, cx: &Context<'_>) {
        self.scripts.start(&cx.rules().patterns, pattern, Body::Bullet(bullet), Launch::default());
    }

    /// Removes the guns that belong to a boss's attack.
    pub(super) fn unmount_attack(&mut self) {
        self.guns.retain(|gun| gun.mount == Mount::Breed);
    }

    fn muzzle(&self, carrier: EnemyHandle, kind: &rules::Gun, cx: &Context<'_>) -> Option<Vec2> {
        let enemy = &self.enemies.get(carrier)?.body;
        let offset = enemy.place(enemy.breed.of(cx.rules().breeds)?, kind.offset_px.into());
        Some(self.enemies.position(carrier)? + offset)
    }

    pub(super) fn run_guns(&mut self, cx: &mut Context<'_>) {
        let mut cursor = self.guns.acting();
        while let Some(handle) = self.guns.next(&mut cursor) {
            let tended =
                self.guns.get(handle).copied().and_then(|gun| self.tend_gun(handle, gun, cx));
            match (tended, self.guns.get_mut(handle)) {
                (Some(gun), Some(slot)) => *slot = gun,
                _ => drop(self.guns.despawn(handle)),
            }
        }
        let mut field = Playfield {
            ship: self.ship_position(),
            guns: &mut self.guns,
            bullets: &mut self.bullets,
            random: &mut self.random,
            now_ticks: self.ticks,
            last_muzzle: None,
        };
        self.scripts.run(&cx.rules().patterns, &mut field);
        if let Some(muzzle) = field.last_muzzle {
            cx.play_at(Sfx::EnemyFire.name(), muzzle);
        }
    }

    /// Moves a gun with its carrier, and starts it when it is due. `None` when it is done.
    fn tend_gun(&mut self, handle: Handle<Gun>, mut gun: Gun, cx: &mut Context<'_>) -> Option<Gun> {
        let kind = GunId(gun.id).of(cx.rules().guns)?;
        if gun.mount != Mount::Death {
            gun.position = self.muzzle(gun.carrier, kind, cx)?;
        }
        if gun.velocity != Vec2::ZERO || gun.drift != Vec2::ZERO {
            let moved = (gun.position + gun.drift + gun.velocity).clamp(FIELD_MIN, FIELD_MAX);
            gun.drift = if gun.mount == Mount::Death { Vec2::ZERO } else { moved - gun.position };
            gun.position = moved;
        }
        let boss = self.boss_of(gun.carrier);
        if boss.is_some_and(|boss| !boss.is_attacking()) {
            if core::mem::take(&mut gun.firing) {
                self.scripts.stop(Body::Gun(handle));
                gun.wait_ticks = kind.delay_ticks;
            }
            return Some(gun);
        }
        let unbound = boss.is_some() || kind.anywhere != 0;
        let on_screen = unbound || is_near_field(gun.position, -EDGE_PX);
        gun.may_fire =
            unbound || (on_screen && !gun.position.is_within(self.ship_position(), POINT_BLANK));
        if gun.firing {
            if self.scripts.is_running(Body::Gun(handle)) {
                return Some(gun);
            }
            (gun.firing, gun.wait_ticks) = (false, kind.rest_ticks);
            return (kind.rest_ticks > 0 && matches!(gun.mount, Mount::Breed | Mount::Attack))
                .then_some(gun);
        }
        if !on_screen {
            return matches!(gun.mount, Mount::Breed | Mount::Attack).then_some(gun);
        }
        gun.wait_ticks = gun.wait_ticks.saturating_sub(1);
        if gun.wait_ticks == 0 {
            gun = Gun {
                drift: Vec2::ZERO,
                velocity: Vec2::ZERO,
                firing: true,
                vanished: false,
                ..gun
            };
            self.start_gun(handle, &gun, kind, cx);
        }
        Some(gun)
    }

    fn start_gun(
        &mut self,
        handle: Handle<Gun>,
        gun: &Gun,
        kind: &rules::Gun,
        cx: &mut Context<'_>,
    ) {
        if let Some(carrier) = self.enemies.get_mut(gun.carrier) {
            carrier.body.animator.request(kind.clip);
        }
        if kind.sound != Name::NONE {
            cx.play_at(kind.sound, gun.position);
        }
        let mirror = gun.mirrored != (kind.mirror != 0);
        if kind.breed != BreedId::NONE {
            return self.spawn_enemy(kind.breed, gun.position, mirror, cx);
        }
        let direction = Angle::from_bits(kind.direction);
        let direction = if gun.mirrored { Angle::DOWN - direction } else { direction };
        let launch = Launch {
            rank: self.timeline.rank,
            turn: direction - Angle::DOWN,
            mirror,
            look: kind.look,
        };
        self.scripts.start(&cx.rules().patterns, kind.pattern, Body::Gun(handle), launch);
    }
}
