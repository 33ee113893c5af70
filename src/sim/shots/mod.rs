//! The ship's shots. Each covers its whole step, so none tunnels through an enemy.

mod barrel;
mod weapon;

use hadal_engine::Blank;
use hadal_engine::animation::Animator;
use hadal_engine::camera::Terrain;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::persist::Persist;
use hadal_engine::pool::Pool;
use hadal_engine::work;
use hadal_pack::maps::CELL_PX;
use hadal_pack::rules::{Rules, Traits};

pub(super) use barrel::Carrier;
pub(super) use weapon::Weapon;

use super::field::is_near_field;
use super::foes::{Area, EnemyHandle, Grid};
use super::pools::AnyPool;
use super::step::{Stakes, Tick};
use super::swarm::Swarm;
use super::{Burst, Foes, Hitbox};
use crate::assets::Sfx;
use crate::capacity;
use crate::kinds;

const GRIND_PERIOD_TICKS: u8 = 8;
/// Homing shots look for their prey once in this many ticks.
const HOMING_PERIOD_TICKS: u8 = 2;

#[derive(Clone, Copy, Debug, Default, Persist)]
pub(crate) struct Shot {
    pub position: Vec2,
    pub heading: Angle,
    #[persist(cosmetic)]
    pub animator: Animator,
    #[persist(cosmetic)]
    pub drawn_toward: Option<Angle>,
    speed: Fx,
    damage: u16,
    reach_px: u8,
    age_ticks: u8,
    lifetime_ticks: u8,
    pierces: u8,
    homing_turn: Angle,
    grinds: bool,
    last_victim: EnemyHandle,
}

#[derive(Blank, Persist)]
pub(crate) struct Shots(Pool<Shot, { capacity::SHOTS }>);

impl Shots {
    pub fn iter(&self) -> impl Iterator<Item = &Shot> {
        self.0.iter().map(|(_, shot)| shot)
    }

    pub(super) fn pool(&self) -> &dyn AnyPool {
        &self.0
    }

    pub(super) fn pool_mut(&mut self) -> &mut dyn AnyPool {
        &mut self.0
    }

    pub(super) fn fire(
        &mut self,
        weapon: &Weapon,
        position: Vec2,
        heading: Angle,
        rules: &Rules<'_>,
    ) {
        self.0.spawn(weapon.shot(position, heading, rules));
    }

    /// Moves each shot, and hurts what it meets in `grid`.
    pub(super) fn fly(
        &mut self,
        grid: &Grid,
        foes: &mut Foes,
        stakes: &mut Stakes<'_>,
        tick: &mut Tick<'_>,
    ) {
        work::count(kinds::SHOTS, self.0.count());
        self.0.retain(|shot| shot.fly(grid, foes, stakes, tick));
    }

    /// Spends the shots that have met a fish, unless they pierce or grind.
    #[inline(never)]
    pub(super) fn meet_swarm(
        &mut self,
        swarm: &mut Swarm,
        stakes: &mut Stakes<'_>,
        tick: &mut Tick<'_>,
    ) {
        let Some(mut targets) = swarm.targets() else { return };
        self.0.retain(|shot| {
            let has_hit =
                swarm.shoot((shot.position, shot.reach_px), &mut targets, stakes, tick).is_some();
            let flies_on = !has_hit || shot.grinds || shot.pierces > 0;
            shot.pierces = shot.pierces.saturating_sub(has_hit.into());
            flies_on
        });
    }

    /// Spends the shots that have met rock, unless they grind.
    pub(super) fn meet_rock(&mut self, terrain: &Terrain, tick: &mut Tick<'_>) {
        self.0.retain(|shot| {
            // A fast one could leap a wall of one cell.
            let has_leapt = || {
                let is_fast = shot.speed > px(CELL_PX) && shot.age_ticks > 1;
                is_fast && terrain.is_solid(shot.position - shot.heading.vector(shot.speed / 2))
            };
            let is_stopped = !shot.grinds && (terrain.is_solid(shot.position) || has_leapt());
            if is_stopped && tick.now_ticks.is_multiple_of(2) {
                tick.cues.burst(Burst::Impact, shot.position);
            }
            !is_stopped
        });
    }
}

impl Shot {
    /// One step. False when it is spent.
    fn fly(
        &mut self,
        grid: &Grid,
        foes: &mut Foes,
        stakes: &mut Stakes<'_>,
        tick: &mut Tick<'_>,
    ) -> bool {
        if self.homing_turn != Angle::ZERO
            && self.age_ticks.is_multiple_of(HOMING_PERIOD_TICKS)
            && let Some(prey) = grid.nearest_prey(self.position)
        {
            let turn = self.homing_turn + self.homing_turn;
            self.heading = self.heading.toward(Angle::of(prey - self.position), turn);
        }
        let from = self.position;
        // A new shot stays at the muzzle for its first picture, but can already hit.
        if self.age_ticks > 0 {
            self.position += self.heading.vector(self.speed);
        }
        self.animator.advance(&tick.rules.clips);
        let area = Area::covering(from, self.position, [self.reach_px.into(); 2]);
        let solids = grid.touching(area).filter(|hitbox| !hitbox.traits.contains(Traits::GHOSTLY));
        let mut flies_on = true;
        if self.grinds {
            if self.age_ticks.is_multiple_of(GRIND_PERIOD_TICKS) {
                grind(solids, self.damage.into(), foes, stakes, tick);
            }
        } else if let Some(victim) = solids
            .filter(|it| it.enemy != self.last_victim && foes.enemies().get(it.enemy).is_some())
            .min_by_key(|hitbox| (hitbox.centre - from).length_squared())
        {
            let is_hard = victim.traits.contains(Traits::ARMOURED) || foes.is_of_boss(victim.enemy);
            let is_hurt = foes.damage(victim.enemy, self.damage_now(), stakes, tick);
            tick.cues.burst(Burst::Impact, self.position);
            tick.cues
                .sound_at(if is_hurt { Sfx::Hit } else { Sfx::HitArmour }.name(), self.position);
            flies_on = !is_hard && self.pierces > 0;
            (self.pierces, self.last_victim) = (self.pierces.saturating_sub(1), victim.enemy);
        }
        self.age_ticks = self.age_ticks.saturating_add(1);
        flies_on
            && self.age_ticks < self.lifetime_ticks
            && is_near_field(self.position, i32::from(self.reach_px) + 12)
    }

    /// A shot is strongest as it leaves the ship, so being close pays.
    fn damage_now(&self) -> u32 {
        let damage = u32::from(self.damage);
        match self.age_ticks {
            0..8 => damage + damage / 2,
            8..16 => damage + damage / 4,
            _ => damage,
        }
    }
}

/// Hurts all of `victims`, but a boss only once however many of its parts are among them.
fn grind<'a>(
    victims: impl Iterator<Item = &'a Hitbox>,
    damage: u32,
    foes: &mut Foes,
    stakes: &mut Stakes<'_>,
    tick: &mut Tick<'_>,
) {
    let mut boss_is_hurt = false;
    for victim in victims {
        if !foes.is_of_boss(victim.enemy) {
            foes.damage(victim.enemy, damage, stakes, tick);
        } else if !boss_is_hurt {
            boss_is_hurt =
                foes.damage(victim.enemy, damage, stakes, tick) || foes.is_boss_proof(tick.rules);
        }
    }
}
