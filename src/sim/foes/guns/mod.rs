//! Guns ride on enemies and start BulletML patterns or beams, or give birth.
//! An ordinary enemy holds its fire off screen, at the edge and at point-blank range.

mod playfield;

use hadal_engine::Blank;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::pattern::{Launch, Scripts};
use hadal_engine::persist::Persist;
use hadal_engine::pool::{Cursor, Handle, Pool};
use hadal_engine::work::{self, Cause};
use hadal_pack::patterns::PatternId;
use hadal_pack::rules::{self, GunId, Rules};
use hadal_pack::{Name, Span};

use super::enemy::Enemies;
use super::{Boss, EnemyHandle};
use crate::assets::Sfx;
use crate::capacity;
use crate::kinds;
use crate::sim::field::is_near_field;
use crate::sim::invariants::{Assured, Verdict, require};
use crate::sim::pools::AnyPool;
use crate::sim::step::Tick;
use crate::sim::{Bullets, FIELD_MAX, FIELD_MIN};
use playfield::{Body, Playfield};

const EDGE_PX: i32 = 8;
const POINT_BLANK: Fx = px(52);

/// Why a gun exists, which says when it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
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
pub(super) struct Gun {
    carrier: EnemyHandle,
    position: Vec2,
    /// How far, and how fast, the pattern has moved its own emitter.
    drift: Vec2,
    velocity: Vec2,
    id: u16,
    wait_ticks: u16,
    /// Where its script was last found.
    #[persist(skip)]
    script: u16,
    mount: Mount,
    mirrored: bool,
    firing: bool,
    vanished: bool,
    may_fire: bool,
}

/// A gun whose wait is over.
pub(super) struct Trigger<'a> {
    pub id: GunId,
    pub kind: &'a rules::Gun,
    pub carrier: EnemyHandle,
    pub position: Vec2,
    /// False at point-blank range.
    pub may_fire: bool,
    gun: Handle<Gun>,
    mirrored: bool,
}

impl Trigger<'_> {
    /// Whether what comes out of it is upside down.
    pub fn mirrors(&self) -> bool {
        self.mirrored != (self.kind.mirror != 0)
    }
}

/// What the scripts take without the `stress` feature.
pub(crate) const PORT_SCRIPTS_BYTES: usize = size_of::<Scripts<Body, { capacity::SCRIPTS }>>();

#[derive(Blank, Persist)]
pub(super) struct Guns {
    pool: Pool<Gun, { capacity::GUNS }>,
    scripts: Scripts<Body, { capacity::SCRIPT_SLOTS }>,
}

impl Guns {
    /// The scripts, and the guns.
    pub fn pools(&self) -> [&dyn AnyPool; 2] {
        [&self.scripts, &self.pool]
    }

    pub fn pools_mut(&mut self) -> [&mut dyn AnyPool; 2] {
        [&mut self.scripts, &mut self.pool]
    }

    pub fn check(&self, rules: &Rules<'_>) -> Verdict {
        require("guns.id", self.pool.iter().all(|(_, gun)| GunId(gun.id).of(rules.guns).is_some()))
    }

    pub fn stopped_scripts(&self) -> u32 {
        self.scripts.stopped()
    }

    /// Gives `enemy`, or the parts of it that they name, the guns in `span`.
    pub fn mount(
        &mut self,
        enemy: EnemyHandle,
        span: Span,
        mount: Mount,
        reserved: usize,
        enemies: &Enemies,
        tick: &Tick<'_>,
    ) {
        for (id, kind) in (span.first..).zip(span.of(tick.rules.guns)) {
            if kind.min_difficulty > tick.level {
                continue;
            }
            let parts = (kind.from != Name::NONE).then(|| enemies.find(enemy, kind.from));
            let body = parts.is_none().then_some(enemy);
            for carrier in parts.into_iter().flatten().chain(body) {
                let gun = Gun {
                    carrier,
                    position: muzzle(carrier, kind, enemies, tick.rules)
                        .assured()
                        .unwrap_or_default(),
                    id: id as u16,
                    wait_ticks: kind.delay_ticks,
                    mount,
                    mirrored: enemies.get(carrier).is_some_and(|actor| actor.body.mirrored),
                    ..Gun::default()
                };
                self.pool.spawn_leaving(reserved, gun);
            }
        }
    }

    /// Removes the guns that belong to a boss's attack.
    pub fn unmount_attack(&mut self) {
        self.pool.retain(|gun| gun.mount == Mount::Breed);
    }

    pub fn acting(&self) -> Cursor {
        self.pool.acting()
    }

    /// Moves guns with their carriers and removes those that are done, until one is due to start.
    pub fn next_trigger<'a>(
        &mut self,
        cursor: &mut Cursor,
        enemies: &Enemies,
        boss: Option<&Boss>,
        ship: Vec2,
        rules: &Rules<'a>,
    ) -> Option<Trigger<'a>> {
        while let Some((handle, gun)) = self.pool.next_mut(cursor) {
            let Some(kind) = GunId(gun.id).of(rules.guns).assured() else { continue };
            let _blame = work::blame(cause_of(gun, kind, enemies));
            work::count(kinds::GUNS, 1);
            if gun.follow(kind, enemies, rules).is_none() {
                self.pool.despawn(handle);
                continue;
            }
            let boss = boss.filter(|_| enemies.get(gun.carrier).is_some_and(|it| it.body.of_boss));
            if boss.is_some_and(|boss| !boss.is_attacking()) {
                if core::mem::take(&mut gun.firing) {
                    self.scripts.stop(Body::gun(handle));
                    gun.wait_ticks = kind.delay_ticks;
                }
                continue;
            }
            let is_unbound = boss.is_some() || kind.anywhere != 0;
            let is_on_screen = is_unbound || is_near_field(gun.position, -EDGE_PX);
            gun.may_fire =
                is_unbound || (is_on_screen && !gun.position.is_within(ship, POINT_BLANK));
            let repeats = matches!(gun.mount, Mount::Breed | Mount::Attack);
            let stays = match (gun.firing, is_on_screen) {
                (true, _) if self.scripts.is_running_hinted(Body::gun(handle), &mut gun.script) => {
                    true
                }
                (true, _) => {
                    (gun.firing, gun.wait_ticks) = (false, kind.rest_ticks);
                    repeats && kind.rest_ticks > 0
                }
                (false, false) => repeats,
                (false, true) if gun.wait_ticks > 1 => {
                    gun.wait_ticks -= 1;
                    true
                }
                (false, true) => {
                    (gun.drift, gun.velocity) = (Vec2::ZERO, Vec2::ZERO);
                    (gun.wait_ticks, gun.firing, gun.vanished) = (0, true, false);
                    let Gun { id, carrier, position, may_fire, mirrored, .. } = *gun;
                    return Some(Trigger {
                        id: GunId(id),
                        may_fire,
                        kind,
                        carrier,
                        position,
                        gun: handle,
                        mirrored,
                    });
                }
            };
            if !stays {
                self.pool.despawn(handle);
            }
        }
        None
    }

    pub fn start_pattern(&mut self, trigger: &Trigger<'_>, rank: Fx, rules: &Rules<'_>) {
        let Trigger { kind, gun, mirrored, .. } = *trigger;
        let direction = Angle::from_bits(kind.direction);
        let direction = if mirrored { Angle::DOWN - direction } else { direction };
        let (turn, mirror) = (direction - Angle::DOWN, trigger.mirrors());
        let launch = Launch { rank, turn, mirror, look: kind.look };
        self.scripts.start(&rules.patterns, kind.pattern, Body::gun(gun), launch);
    }

    /// Lets `pattern` steer a bullet that has no script yet.
    #[cfg(any(test, feature = "stress"))]
    pub fn script_bullet(
        &mut self,
        bullet: Handle<crate::sim::Bullet>,
        pattern: PatternId,
        rules: &Rules<'_>,
    ) {
        self.scripts.start(&rules.patterns, pattern, Body::bullet(bullet), Launch::default());
    }

    #[cfg(any(test, feature = "stress"))]
    pub fn is_scripted(&self, bullet: Handle<crate::sim::Bullet>) -> bool {
        self.scripts.is_running(Body::bullet(bullet))
    }

    pub fn run_patterns(&mut self, ship: Vec2, bullets: &mut Bullets, tick: &mut Tick<'_>) {
        let (guns, random) = (&mut self.pool, &mut *tick.random);
        let (now_ticks, revision) = (tick.now_ticks, tick.revision);
        let (last_to_fire, queued) = (Handle::NONE, heapless::Vec::new());
        let mut field =
            Playfield { guns, bullets, random, ship, now_ticks, revision, last_to_fire, queued };
        self.scripts.run(&tick.rules.patterns, &mut field);
        field.flush();
        if let Some(gun) = field.guns.get(field.last_to_fire) {
            tick.cues.sound_at(Sfx::EnemyFire.name(), gun.position);
        }
    }
}

impl Gun {
    /// Moves with its carrier, and as its pattern steers it. `None` if the carrier has gone.
    fn follow(&mut self, kind: &rules::Gun, enemies: &Enemies, rules: &Rules<'_>) -> Option<()> {
        if self.mount != Mount::Death {
            self.position = muzzle(self.carrier, kind, enemies, rules)?;
        }
        if self.velocity != Vec2::ZERO || self.drift != Vec2::ZERO {
            let moved = (self.position + self.drift + self.velocity).clamp(FIELD_MIN, FIELD_MAX);
            self.drift =
                if self.mount == Mount::Death { Vec2::ZERO } else { moved - self.position };
            self.position = moved;
        }
        Some(())
    }
}

/// A gun is charged to its pattern, or with none to its carrier.
#[inline(always)]
fn cause_of(gun: &Gun, kind: &rules::Gun, enemies: &Enemies) -> Cause {
    let carrier =
        enemies.get(gun.carrier).filter(|_| work::is_counted() && kind.pattern == PatternId::NONE);
    carrier.map_or(Cause::Pattern(kind.pattern), |actor| actor.body.cause())
}

pub(super) fn muzzle(
    carrier: EnemyHandle,
    kind: &rules::Gun,
    enemies: &Enemies,
    rules: &Rules<'_>,
) -> Option<Vec2> {
    let enemy = &enemies.get(carrier)?.body;
    Some(enemies.position(carrier)? + enemy.place(enemy.breed(rules)?, kind.offset_px.into()))
}
