//! The ship's states, and what happens as it enters and leaves each: coming in, a bomb, a hit
//! that can still be taken back, sinking, and a continue.

use hadal_engine::math::Vec2;
use hadal_engine::states::{Hook, Hooks};
use hadal_engine::tree::Status;
use hadal_pack::Name;
use hadal_pack::rules::{MAX_DRONES, Rules};

use super::{START, ShipState};
use crate::assets::{Clip, Sfx};
use crate::context::Context;
use crate::world::{Finish, Mode, Spark, World};

const ENTERING_TICKS: u32 = 32;
const BOMBING_TICKS: u32 = 100;
const DYING_TICKS: u32 = 60;
const AFTER_BOMB_SHIELD_TICKS: u16 = 50;
const BOMB_DAMAGE: u32 = 250;

impl World {
    pub fn can_continue(&self, rules: &Rules<'_>) -> bool {
        self.finish == Some(Finish::Sunk)
            && self.setup.mode == Mode::Arcade
            && self.score.continues < rules.tuning.continues
    }

    /// Goes on with new ships and no points.
    pub(in crate::world) fn use_continue(&mut self, cx: &mut Context<'_>) {
        (self.finish, self.score.points) = (None, 0);
        self.score.continues += 1;
        self.ship.stock.lives = cx.rules().tuning.lives;
        self.ship.stock.drones = MAX_DRONES as u8;
        let hooks = self.ship.states.switch(ShipState::Entering);
        self.run_ship_hooks(hooks, cx);
    }

    /// Something deadly has touched the ship.
    pub(in crate::world) fn strike_ship(&mut self, cx: &mut Context<'_>) {
        if self.ship.is_exposed() && !self.setup.invincible {
            let hooks = self.ship.states.push(ShipState::Struck);
            self.run_ship_hooks(hooks, cx);
        }
    }

    /// Takes back a hit that has not yet cost the ship.
    pub(in crate::world) fn spare_ship(&mut self, shield_ticks: u16, cx: &mut Context<'_>) {
        self.ship.shield_ticks = self.ship.shield_ticks.max(shield_ticks);
        if self.ship.is(ShipState::Struck) {
            let hooks = self.ship.states.pop();
            self.run_ship_hooks(hooks, cx);
        }
    }

    /// Moves the ship on to its next state when this one's time is up.
    pub(in crate::world) fn settle_ship(&mut self, cx: &mut Context<'_>) {
        let states = &mut self.ship.states;
        states.tick();
        let age_ticks = states.age_ticks();
        let hooks = match states.current() {
            Some(ShipState::Entering) if age_ticks >= ENTERING_TICKS => {
                states.switch(ShipState::Flying)
            }
            Some(ShipState::Bombing) if age_ticks >= BOMBING_TICKS => states.pop(),
            Some(ShipState::Struck) if age_ticks > u32::from(cx.rules().tuning.grace_ticks) => {
                let popped = states.pop();
                self.run_ship_hooks(popped, cx);
                self.ship.states.switch(ShipState::Dying)
            }
            Some(ShipState::Dying) if age_ticks >= DYING_TICKS && self.ship.stock.lives == 0 => {
                self.finish = Some(Finish::Sunk);
                return;
            }
            Some(ShipState::Dying) if age_ticks >= DYING_TICKS => {
                states.switch(ShipState::Entering)
            }
            Some(ShipState::Flying) => return self.wear_shield(),
            _ => return,
        };
        self.run_ship_hooks(hooks, cx);
    }

    /// A shielded ship blinks.
    fn wear_shield(&mut self) {
        self.ship.shield_ticks = self.ship.shield_ticks.saturating_sub(1);
        let hidden = self.ship.shield_ticks % 8 >= 6;
        self.crew
            .defer_status(self.ship.hull, if hidden { Status::UpdateOnly } else { Status::Active });
    }

    pub(super) fn run_ship_hooks(&mut self, hooks: Hooks<ShipState>, cx: &mut Context<'_>) {
        for hook in hooks {
            match hook {
                (Hook::Enter, ShipState::Entering) => self.send_in_ship(cx.rules()),
                (Hook::Enter, ShipState::Bombing) => self.detonate(cx),
                (Hook::Exit, ShipState::Bombing) => self.spare_ship(AFTER_BOMB_SHIELD_TICKS, cx),
                (Hook::Enter, ShipState::Struck) => {
                    self.effects.emit(
                        Spark::new(Clip::Spark).scattered(4),
                        self.ship_position(),
                        6,
                        cx,
                    );
                    cx.play(Sfx::HitArmour);
                }
                (Hook::Enter, ShipState::Dying) => self.sink_ship(cx),
                (Hook::Suspend, ShipState::Flying) => {
                    self.crew.set_status(self.ship.hull, Status::Active)
                }
                _ => {}
            }
        }
    }

    fn send_in_ship(&mut self, rules: &Rules<'_>) {
        self.crew.set_status(self.ship.hull, Status::Active);
        self.crew.get_mut(self.ship.hull).into_iter().for_each(|hull| hull.offset = START);
        self.ship.shield_ticks = rules.tuning.shield_ticks;
        self.ship.stock.bombs = self.ship.stock.bombs.max(rules.tuning.bombs);
    }

    /// What every bomb does, before its power adds its own part.
    fn detonate(&mut self, cx: &mut Context<'_>) {
        self.ship.stock.bombs = self.ship.stock.bombs.saturating_sub(1);
        self.spoil_streak();
        self.cancel_bullets(false, cx);
        self.damage_every_enemy(BOMB_DAMAGE, cx);
        self.effects.flash = 200;
        cx.play(Sfx::Bomb);
    }

    fn sink_ship(&mut self, cx: &mut Context<'_>) {
        let position = self.ship_position();
        self.crew.set_status(self.ship.hull, Status::Resting);
        self.score.deaths = self.score.deaths.saturating_add(1);
        if !matches!(self.setup.mode, Mode::Study | Mode::Practice) {
            let stock = &mut self.ship.stock;
            (stock.lives, stock.drones) =
                (stock.lives.saturating_sub(1), stock.drones.saturating_sub(1));
            self.drop_pickup(const { Name::of("power") }, position + Vec2::px(120, 0), cx);
        }
        self.spoil_streak();
        self.cancel_bullets(false, cx);
        self.effects.blast(3, position, cx);
        self.effects.shake(24);
        self.hit_stop(8);
        cx.play(Sfx::ShipDown);
    }

    /// A bomb or a death ends the chain and forfeits the attack's bonus.
    fn spoil_streak(&mut self) {
        self.score.break_chain();
        self.boss.iter_mut().for_each(|boss| boss.flawless = false);
    }
}
