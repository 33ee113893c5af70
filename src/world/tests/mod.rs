//! Situations that no input can arrange to the tick, set up by hand in an empty stage.

mod bosses;
mod enemies;
mod ship;

use std::boxed::Box;
use std::sync::LazyLock;

use hadal_engine::audio::Sound;
use hadal_engine::input::{Button, Devices};
use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::profile::Profiler;
use hadal_forge::{PackBytes, Sources};
use hadal_pack::rules::BreedId;
use hadal_pack::{Name, Pack};

use super::{Bullet, EnemyHandle, ShipState, World};
use crate::context::{Content, Context, Links};
use crate::session::Session;
use crate::{Mode, Setup};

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
    hadal_forge::compile(&sources, crate::POWER_NAMES).unwrap().bytes
});

struct Arena {
    session: Box<Session>,
    pack: Pack<'static>,
    links: Links,
    sound: Sound,
}

impl Arena {
    fn new() -> Self {
        Self::with_ship(0)
    }

    /// The ship has come in, and its shield has run out.
    fn with_ship(ship: u8) -> Self {
        let (session, pack) = (Box::new(const { Session::new() }), Pack::open(&PACK).unwrap());
        let mut arena = Self { session, pack, links: Links::new(), sound: Sound::new() };
        arena.links.join(&pack);
        let stage =
            pack.rules.stages.iter().position(|stage| stage.name == Name::of("arena")).unwrap()
                as u8;
        arena.session.open();
        arena.session.start_run(Setup { mode: Mode::Stage, stage, ship, ..Setup::default() });
        arena.tick(&[]);
        arena.until(|world| world.ship.is_exposed());
        arena
    }

    fn world(&self) -> &World {
        &self.session.world
    }

    fn in_session<R>(&mut self, work: impl FnOnce(&mut Session, &mut Context<'_>) -> R) -> R {
        let content = Content { pack: &self.pack, links: &self.links };
        work(
            &mut self.session,
            &mut Context { content, sound: &mut self.sound, profiler: &mut Profiler::new() },
        )
    }

    fn act<R>(&mut self, work: impl FnOnce(&mut World, &mut Context<'_>) -> R) -> R {
        self.in_session(|session, cx| work(&mut session.world, cx))
    }

    fn tick(&mut self, buttons: &[Button]) {
        self.hold(buttons, 1);
    }

    fn hold(&mut self, buttons: &[Button], ticks: u32) {
        for _ in 0..ticks {
            self.in_session(|session, cx| session.tick(&Devices::pressing(buttons), cx));
        }
    }

    /// Ticks until `done`, and says how long that took.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&World) -> bool) -> u32 {
        let mut ticks = 0;
        while !done(self.world()) {
            self.tick(&[]);
            ticks += 1;
            assert!(ticks < 5000, "it never happened");
        }
        ticks
    }

    fn breed(&self, name: &str) -> BreedId {
        BreedId(
            self.pack.rules.breeds.iter().position(|breed| breed.name == Name::of(name)).unwrap()
                as u16,
        )
    }

    fn spawn(&mut self, breed: &str, x: i32, y: i32) -> EnemyHandle {
        let (breed, before) = (self.breed(breed), self.world().enemies.count());
        self.act(|world, cx| world.spawn_enemy(breed, Vec2::px(x, y), false, cx));
        self.world().enemies.iter().nth(before).unwrap().0
    }

    /// A bullet that hangs still, `offset` from the ship, and acts from the next tick.
    fn bullet(&mut self, offset: Vec2) {
        self.act(|world, _| {
            world.bullets.spawn(Bullet::new(
                world.ship_position() + offset,
                Angle::UP,
                Fx::ZERO,
                0,
                world.ticks,
            ));
            world.bullets.sweep();
        });
    }

    /// Hits the ship, and stops one tick before that costs it.
    fn strike_until_last_chance(&mut self) {
        self.bullet(Vec2::ZERO);
        self.hold(&[], self.pack.rules.tuning.grace_ticks.into());
        assert!(self.world().ship.is(ShipState::Struck));
    }
}
