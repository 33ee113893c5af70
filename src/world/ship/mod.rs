//! The player's ship and its drones. It hears only [`Commands`].

mod life;

use hadal_engine::animation::Animator;
use hadal_engine::math::{Fx, Vec2};
use hadal_engine::persist::Persist;
use hadal_engine::pool::Handle;
use hadal_engine::states::States;
use hadal_engine::tree::{Actor, ActorHandle, Status};
use hadal_pack::Name;
use hadal_pack::rules::{self, MAX_DRONES, Rules};

use super::{FIELD_MAX, FIELD_MIN, Mode, Sandbox, World};
use crate::assets::Clip;
use crate::context::Context;
use crate::{Command, Commands, power};

const START: Vec2 = Vec2::px(-24, 143);
const ENTRY_STEP: Vec2 = Vec2::px(3, 0);
/// The ship's centre stays this far inside the playfield.
const INSET: Vec2 = Vec2::px(10, 8);
const DRONE_EASE: Fx = Fx::lit("0.25");
const MAX_STOCK: u8 = 9;
/// Letting go of fire for less than this does not restart a shot's rhythm, so tapping gains nothing.
const TRIGGER_RESET_TICKS: u8 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr, Persist)]
#[repr(u8)]
pub(crate) enum ShipState {
    #[default]
    Entering,
    Flying,
    /// Over `Flying`.
    Bombing,
    /// Over `Flying`: hit, but a bomb can still save it.
    Struck,
    Dying,
}

/// The hull or a drone.
#[derive(Clone, Copy, Debug, Default, Persist)]
pub(crate) struct Crew {
    pub animator: Animator,
}

/// What the ship has in hand.
#[derive(Clone, Copy, Debug, Persist)]
pub(crate) struct Stock {
    /// Ships, this one included.
    pub lives: u8,
    pub bombs: u8,
    pub drones: u8,
}

impl Stock {
    /// Applies `gain`, with the limits kept before and after it.
    pub fn add(&mut self, gain: impl FnOnce(&mut Self)) {
        self.limit();
        gain(self);
        self.limit();
    }

    pub fn limit(&mut self) {
        (self.lives, self.bombs) = (self.lives.min(MAX_STOCK), self.bombs.min(MAX_STOCK));
        self.drones = self.drones.min(MAX_DRONES as u8);
    }
}

#[derive(Persist)]
pub(crate) struct Ship {
    pub hull: ActorHandle<Crew>,
    pub drones: [ActorHandle<Crew>; MAX_DRONES],
    pub states: States<ShipState, 2>,
    pub stock: Stock,
    pub commands: Commands,
    pub shield_ticks: u16,
    /// Kept until the ship next acts, so that a bomb pressed in a hit-stop is not lost.
    wants_bomb: bool,
    firing_ticks: u32,
    idle_ticks: u8,
}

impl Ship {
    pub const fn new() -> Self {
        Self {
            hull: Handle::NONE,
            drones: [Handle::NONE; MAX_DRONES],
            states: States::new(),
            stock: Stock { lives: 0, bombs: 0, drones: 0 },
            commands: Commands::NONE,
            shield_ticks: 0,
            wants_bomb: false,
            firing_ticks: 0,
            idle_ticks: 0,
        }
    }

    pub(super) fn listen(&mut self, commands: Commands) {
        self.commands = commands;
        self.wants_bomb |= commands.has(Command::Bomb);
    }

    pub fn is(&self, state: ShipState) -> bool {
        self.states.current() == Some(state)
    }

    /// Whether a bullet can hit or graze it.
    pub fn is_exposed(&self) -> bool {
        self.is(ShipState::Flying) && self.shield_ticks == 0
    }
}

impl World {
    pub fn ship_position(&self) -> Vec2 {
        self.crew.get(self.ship.hull).map_or(START, |hull| hull.offset)
    }

    pub fn ship_rules<'a>(&self, rules: &Rules<'a>) -> Option<&'a rules::Ship> {
        rules.ships.get(usize::from(self.setup.ship))
    }

    /// How far `commands` move a ship of `kind` in one tick. Diagonals are as fast as straights.
    pub fn ship_step(kind: &rules::Ship, commands: Commands) -> Vec2 {
        let [speed, focus_speed] = kind.speeds;
        let speed = if commands.has(Command::Focus) { focus_speed } else { speed };
        let [x, y] = commands.direction();
        let share = if x != 0 && y != 0 { Fx::FRAC_1_SQRT_2 } else { Fx::ONE };
        Vec2::px(x, y) * speed.wrapping_mul(share)
    }

    /// The nearest place to `position` where the ship can be.
    pub fn ship_bounds(position: Vec2) -> Vec2 {
        position.clamp(FIELD_MIN + INSET, FIELD_MAX - INSET)
    }

    pub(super) fn launch_ship(&mut self, cx: &mut Context<'_>) {
        let rules = cx.rules();
        let crew = |clip| Crew { animator: Animator::new(clip) };
        let clip = self.ship_rules(rules).map(|kind| kind.clips[1]).unwrap_or_default();
        self.ship = Ship::new();
        self.ship.hull = self.crew.spawn(Actor::new(crew(clip), START)).unwrap_or_default();
        let drone = Actor::new(crew(cx.content.clip(Clip::Drone)), Vec2::ZERO);
        for handle in &mut self.ship.drones {
            *handle = self.crew.spawn_child(self.ship.hull, drone).unwrap_or_default();
        }
        // A late start has the drones that the stages before it would have given.
        let number =
            rules.stages.get(usize::from(self.setup.stage)).map_or(0, |stage| stage.number);
        let skips_waves = self.setup.attack.is_some() || self.setup.mode == Mode::BossRush;
        let least = if number == 0 || skips_waves { 2 } else { 0 };
        let drones = number.saturating_sub(1).saturating_mul(2).max(least);
        self.ship.stock.add(|stock| *stock = Stock { lives: rules.tuning.lives, bombs: 0, drones });
        let hooks = self.ship.states.switch(ShipState::Entering);
        self.run_ship_hooks(hooks, cx);
    }

    pub(super) fn nudge_ship(&mut self, step: Vec2) {
        if let Some(hull) = self.crew.get_mut(self.ship.hull) {
            hull.offset = Self::ship_bounds(hull.offset + step);
        }
    }

    /// Moves, bombs and fires.
    pub(super) fn fly_ship(&mut self, cx: &mut Context<'_>) {
        let Some(kind) = self.ship_rules(cx.rules()) else { return };
        if core::mem::take(&mut self.ship.wants_bomb) && self.ship.stock.bombs > 0 {
            let hooks = match self.ship.states.current() {
                Some(ShipState::Flying) => Some(self.ship.states.push(ShipState::Bombing)),
                Some(ShipState::Struck) => Some(self.ship.states.switch(ShipState::Bombing)),
                _ => None,
            };
            hooks.into_iter().for_each(|hooks| self.run_ship_hooks(hooks, cx));
        }
        match self.ship.states.current() {
            Some(ShipState::Entering) => {
                self.crew
                    .get_mut(self.ship.hull)
                    .into_iter()
                    .for_each(|hull| hull.offset += ENTRY_STEP);
            }
            Some(ShipState::Flying | ShipState::Bombing) => {
                self.nudge_ship(Self::ship_step(kind, self.ship.commands));
                self.pull_trigger(kind, cx);
            }
            _ => {}
        }
        if self.ship.is(ShipState::Bombing) {
            self.cancel_bullets(false, cx);
            self.run_power(kind.bomb, self.ship.states.age_ticks(), cx);
        }
        self.arrange_crew(kind, cx);
    }

    fn pull_trigger(&mut self, kind: &rules::Ship, cx: &mut Context<'_>) {
        let ship = &mut self.ship;
        if !ship.commands.has(Command::Fire) {
            ship.idle_ticks = ship.idle_ticks.saturating_add(1);
            if ship.idle_ticks >= TRIGGER_RESET_TICKS {
                ship.firing_ticks = 0;
            }
            return;
        }
        let (age_ticks, [plain, focused]) = (ship.firing_ticks, kind.shots);
        (ship.firing_ticks, ship.idle_ticks) = (age_ticks.wrapping_add(1), 0);
        let shot = if ship.commands.has(Command::Focus) { focused } else { plain };
        self.run_power(shot, age_ticks, cx);
    }

    pub(super) fn run_power(&mut self, name: Name, age_ticks: u32, cx: &mut Context<'_>) {
        self.ship.stock.limit();
        power::run(name, &mut Sandbox::new(self, cx, age_ticks));
        self.ship.stock.limit();
    }

    fn arrange_crew(&mut self, kind: &rules::Ship, cx: &Context<'_>) {
        let (commands, clips) = (self.ship.commands, &cx.rules().clips);
        if let Some(hull) = self.crew.get_mut(self.ship.hull) {
            let bank = kind.clips.get((commands.direction()[1] + 1) as usize);
            bank.into_iter().for_each(|&clip| hull.body.animator.request(clip));
            hull.body.animator.advance(clips);
        }
        let [spread, focused] = &kind.drones_px;
        let stations = if commands.has(Command::Focus) { focused } else { spread };
        for (index, (&handle, &station)) in self.ship.drones.iter().zip(stations).enumerate() {
            let awake = index < usize::from(self.ship.stock.drones);
            self.crew.set_status(handle, if awake { Status::Active } else { Status::Resting });
            let updates = self.crew.status(handle).updates();
            if let Some(drone) = self.crew.get_mut(handle).filter(|_| updates) {
                drone.offset += (Vec2::from(station) - drone.offset) * DRONE_EASE;
                drone.body.animator.advance(clips);
            }
        }
    }
}
