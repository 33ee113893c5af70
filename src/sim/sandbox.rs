//! All that a power can do. Positions are from the ship's centre.

use hadal_engine::math::{Angle, Vec2};
use hadal_pack::Name;
use hadal_pack::rules::{self, MAX_DRONES};
use heapless::Vec;

use super::field::is_near_field;
use super::ship::Stock;
use super::shots::{Carrier, Weapon};
use super::step::Tick;
use super::{Burst, Foes, Score, Ship, Shots, power};
use crate::assets::Sfx;

const NOSE: Vec2 = Vec2::px(22, 0);
/// Auto-aim looks this far to either side of straight ahead.
const AUTO_AIM_CONE: Angle = Angle::degrees(65);

/// The run as a shot, bomb or pick-up sees it, for one tick.
pub(super) struct Sandbox<'a, 't> {
    ship: &'a mut Ship,
    shots: &'a mut Shots,
    foes: &'a Foes,
    score: &'a mut Score,
    tick: &'a mut Tick<'t>,
    age_ticks: u32,
}

impl<'a, 't> Sandbox<'a, 't> {
    pub fn new(
        ship: &'a mut Ship,
        shots: &'a mut Shots,
        foes: &'a Foes,
        score: &'a mut Score,
        tick: &'a mut Tick<'t>,
    ) -> Self {
        Self { ship, shots, foes, score, tick, age_ticks: 0 }
    }

    /// Runs the weapon or else the power called `name` for one tick. An unknown one does nothing.
    pub fn run(self, name: Name, age_ticks: u32) {
        // The rules may have started the ship with more than a power can leave it.
        self.ship.gain(|_| {});
        let mut sandbox = Self { age_ticks, ..self };
        match hadal_pack::find(sandbox.tick.rules.weapons, name) {
            Some((_, weapon)) => sandbox.fire_weapon(weapon),
            None => power::run(name, &mut sandbox),
        }
    }

    fn fire_weapon(&mut self, weapon: &rules::Weapon) {
        let (ship, tier) = (self.ship.position(), self.ship.stock().upgrades + 1);
        let (mut has_fired, mut aim) = (false, None);
        for barrel in weapon.barrels.of(self.tick.rules.barrels) {
            let is_in_time =
                barrel.limit_ticks == 0 || self.age_ticks < u32::from(barrel.limit_ticks);
            let [first, last] = barrel.tiers;
            if !(is_in_time
                && (first..=last).contains(&tier)
                && self.every(barrel.period_ticks.into()))
            {
                continue;
            }
            let ahead = if barrel.aims != 0 {
                *aim.get_or_insert_with(|| self.aim())
            } else {
                Angle::RIGHT
            };
            for (bit, offset) in [Vec2::ZERO].into_iter().chain(self.drones()).enumerate() {
                if barrel.carriers >> bit & 1 == 1 {
                    let from = Carrier { ship, offset, ahead };
                    self.shots.fire_barrel(barrel, from, self.age_ticks, tier - first);
                    has_fired = true;
                }
            }
        }
        if has_fired && weapon.flashes != 0 {
            self.muzzle_flash();
        }
        if has_fired && weapon.sound != Name::NONE {
            self.tick.cues.sound_at(weapon.sound, ship);
        }
    }

    /// Ticks since the trigger was pulled or the bomb went off; 0 for a pick-up.
    pub fn age_ticks(&self) -> u32 {
        self.age_ticks
    }

    /// True in the first tick, and again after each `period_ticks`.
    pub fn every(&self, period_ticks: u32) -> bool {
        self.age_ticks.is_multiple_of(period_ticks)
    }

    /// Where the player aims. With no pointer or stick: at the best target ahead, or straight on.
    pub fn aim(&self) -> Angle {
        self.ship.commands().aim().unwrap_or_else(|| {
            let ship = self.ship.position();
            let is_ahead = |&gap: &Vec2| {
                let bearing = Angle::of(gap);
                Angle::RIGHT.toward(bearing, AUTO_AIM_CONE) == bearing
            };
            let prey = self.foes.hitboxes(self.tick.rules);
            let prey = prey.filter(|it| it.can_be_hurt() && is_near_field(it.centre, 0));
            let gaps = prey.map(|it| it.centre - ship).filter(is_ahead);
            gaps.min_by_key(|gap| gap.length_squared()).map_or(Angle::RIGHT, Angle::of)
        })
    }

    /// Where the drones that are awake fly.
    pub fn drones(&self) -> Vec<Vec2, MAX_DRONES> {
        self.ship.drone_offsets().collect()
    }

    /// Moves the ship, within the playfield.
    pub fn nudge(&mut self, step: Vec2) {
        self.ship.nudge(step);
    }

    pub fn fire(&mut self, weapon: &Weapon, offset: Vec2, heading: Angle) {
        self.shots.fire(weapon, self.ship.position() + offset, heading, self.tick.rules);
    }

    pub fn sound(&mut self, sfx: Sfx) {
        self.tick.cues.sound_at(sfx.name(), self.ship.position());
    }

    pub fn burst(&mut self, burst: Burst, offset: Vec2) {
        self.tick.cues.burst(burst, self.ship.position() + offset);
    }

    pub fn muzzle_flash(&mut self) {
        self.burst(Burst::Muzzle, NOSE);
    }

    pub fn shake(&mut self, ticks: u8) {
        self.tick.cues.shake(ticks);
    }

    pub fn hit_stop(&mut self, ticks: u8) {
        self.tick.hit_stop(ticks);
    }

    /// Adds lives, bombs or drones, within their limits.
    pub fn gain(&mut self, gain: impl FnOnce(&mut Stock)) {
        self.ship.gain(gain);
    }

    /// Keeps the chain from breaking.
    pub fn feed_chain(&mut self) {
        self.score.feed_chain(self.tick.rules.tuning);
    }
}
