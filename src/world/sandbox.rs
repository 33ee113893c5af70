//! All that a power can do. Positions are from the ship's centre.

use hadal_engine::math::{Angle, Vec2};
use hadal_pack::rules::MAX_DRONES;
use heapless::Vec;

use super::ship::Stock;
use super::{Spark, Weapon, World};
use crate::assets::{Clip, Sfx};
use crate::context::Context;

const NOSE: Vec2 = Vec2::px(22, 0);

/// The world as a shot, bomb or pick-up sees it, for one tick.
pub(crate) struct Sandbox<'a, 'c> {
    world: &'a mut World,
    cx: &'a mut Context<'c>,
    age_ticks: u32,
}

impl<'a, 'c> Sandbox<'a, 'c> {
    pub(super) fn new(world: &'a mut World, cx: &'a mut Context<'c>, age_ticks: u32) -> Self {
        Self { world, cx, age_ticks }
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
        self.world.aim(self.cx.rules())
    }

    /// Where the drones that are awake fly.
    pub fn drones(&self) -> Vec<Vec2, MAX_DRONES> {
        let awake = self.world.ship.drones.iter().take(self.world.ship.stock.drones.into());
        awake.filter_map(|&drone| Some(self.world.crew.get(drone)?.offset)).collect()
    }

    /// Moves the ship, within the playfield.
    pub fn nudge(&mut self, step: Vec2) {
        self.world.nudge_ship(step);
    }

    pub fn fire(&mut self, weapon: &Weapon, offset: Vec2, heading: Angle) {
        let shot = weapon.shot(self.world.ship_position() + offset, heading, self.cx.content);
        self.world.shots.spawn(shot);
    }

    pub fn sound(&mut self, sfx: Sfx) {
        self.cx.play_at(sfx.name(), self.world.ship_position());
    }

    pub fn particles(&mut self, spark: Spark, offset: Vec2, count: u8) {
        let position = self.world.ship_position() + offset;
        self.world.effects.emit(spark, position, count, self.cx);
    }

    pub fn muzzle_flash(&mut self) {
        self.particles(Spark::new(Clip::Muzzle), NOSE, 1);
    }

    pub fn shake(&mut self, ticks: u8) {
        self.world.effects.shake(ticks);
    }

    pub fn hit_stop(&mut self, ticks: u8) {
        self.world.hit_stop(ticks);
    }

    /// Lives, bombs and drones. They are brought back within their limits after the power has run.
    pub fn stock(&mut self) -> &mut Stock {
        &mut self.world.ship.stock
    }

    /// Keeps the chain from breaking.
    pub fn feed_chain(&mut self) {
        self.world.score.feed_chain(self.cx.rules().tuning);
    }
}
