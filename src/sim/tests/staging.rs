//! An empty stage, some plain breeds, and ways to put things into it.

use std::sync::LazyLock;

use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::pool::Usage;
use hadal_forge::{PackBytes, Sources};
use hadal_pack::rules::BreedId;
use hadal_pack::{Name, Pack};

use super::Arena;
use crate::sim::foes::EnemyHandle;
use crate::sim::step::Systems;
use crate::sim::{Bullet, Command, Commands, Mode, Revision, Setup, ShipState, Sim, Start};

const LAYER: [(&str, &str); 3] = [
    ("breeds/tests.toml", include_str!("breeds.toml")),
    ("stages/arena.toml", "title = 'A'\nbackdrop = 'surf'\nend = { seconds = 7200 }"),
    (
        "patterns/test_shot.xml",
        "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>",
    ),
];

static PACK: LazyLock<PackBytes> = LazyLock::new(|| {
    let mut sources = Sources::default();
    sources.add_layer("built-in", crate::assets::SOURCES.iter().copied());
    sources.add_layer("tests", LAYER);
    hadal_forge::compile(&sources, crate::sim::POWER_NAMES).unwrap().bytes
});

pub(super) fn giving(commands: &[Command]) -> Commands {
    commands.iter().fold(Commands::NONE, |all, &command| all.with(command, true))
}

impl Arena {
    pub(super) fn new() -> Self {
        Self::with(0, Revision::LATEST)
    }

    /// The ship has come in, and its shield has run out.
    pub(super) fn with(ship: u8, revision: Revision) -> Self {
        let rules = Pack::open(&PACK).unwrap().rules;
        let stage = rules.stages.iter().position(|it| it.name == Name::of("arena")).unwrap() as u8;
        let setup = Setup { mode: Mode::Stage, stage, ship, ..Setup::default() };
        let mut arena = Self::under(rules, Start { revision, ..setup.into() });
        arena.until(|sim| sim.ship.is_exposed());
        arena
    }

    pub(super) fn hold(&mut self, commands: &[Command], ticks: u32) {
        (0..ticks).for_each(|_| self.step(giving(commands)));
    }

    pub(super) fn tick(&mut self, commands: &[Command]) {
        self.hold(commands, 1);
    }

    /// Ticks until `done`, and says how long that took.
    #[track_caller]
    pub(super) fn until(&mut self, done: impl Fn(&Sim) -> bool) -> u32 {
        let mut ticks = 0;
        while !done(&self.sim) {
            self.tick(&[]);
            ticks += 1;
            assert!(ticks < 5000, "it never happened");
        }
        ticks
    }

    pub(super) fn breed(&self, name: &str) -> BreedId {
        BreedId(self.rules.breeds.iter().position(|it| it.name == Name::of(name)).unwrap() as u16)
    }

    pub(super) fn spawn(&mut self, breed: &str, x: i32, y: i32) -> EnemyHandle {
        let (breed, before) = (self.breed(breed), self.sim.foes.enemies().count());
        let Systems { foes, tick, .. } = self.systems();
        foes.spawn(breed, Vec2::px(x, y), false, &tick);
        foes.enemies().iter().nth(before).unwrap().0
    }

    pub(super) fn damage(&mut self, enemy: EnemyHandle, damage: u32) -> bool {
        let Systems { foes, mut stakes, mut tick, .. } = self.systems();
        foes.damage(enemy, damage, &mut stakes, &mut tick)
    }

    pub(super) fn drop_pickup(&mut self, name: &str, position: Vec2) {
        let Systems { stakes, mut tick, .. } = self.systems();
        stakes.pickups.drop_named(Name::of(name), position, stakes.score, &mut tick);
    }

    /// A bullet `offset` from the ship, which acts from the next tick.
    pub(super) fn shoot(&mut self, offset: Vec2, heading: Angle, speed: Fx) {
        let (position, ticks) = (self.sim.ship.position() + offset, self.sim.ticks);
        self.sim.bullets.spawn(Bullet::new(position, heading, speed, 0, ticks));
        self.sim.sweep();
    }

    /// One that hangs still.
    pub(super) fn bullet(&mut self, offset: Vec2) {
        self.shoot(offset, Angle::UP, Fx::ZERO);
    }

    /// Hits the ship, and stops one tick before that costs it.
    pub(super) fn strike_until_last_chance(&mut self) {
        self.bullet(Vec2::ZERO);
        self.hold(&[], self.rules.tuning.grace_ticks.into());
        assert!(self.sim.ship.is(ShipState::Struck));
    }

    pub(super) fn usage_of(&self, pool: &str) -> Usage {
        let mut pools = crate::sim::GAMEPLAY_POOLS.into_iter().zip(self.sim.usage());
        pools.find(|((name, _), _)| *name == pool).unwrap().1
    }
}
