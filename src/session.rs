//! One sitting: the scenes, the world that they share, and the order of a frame's steps.

use core::fmt;

use hadal_engine::input::Devices;
use hadal_engine::persist::Persist;
use hadal_engine::scene::{Change, Load, Resource, Resources, Scenes};
use hadal_pack::Name;

use crate::bot::Bot;
use crate::context::Context;
use crate::controls::{Controls, Input};
use crate::replay::Recorder;
use crate::scenes::{Handoff, Pages};
use crate::stored::Logbook;
use crate::view::Canvas;
use crate::world::World;
use crate::{Commands, Mode, POOL_NAMES, SceneId, Settings, Setup, Summary};

/// Who flies the ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pilot {
    /// Whoever holds the devices.
    #[default]
    Player,
    /// The bot.
    Bot,
    /// These commands, tick after tick.
    #[doc(hidden)]
    Given(Commands),
}

/// What the game asks of the platform after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requests {
    /// The player chose to leave.
    pub quit: bool,
    /// The player chose something from the platform's files.
    pub errand: Option<crate::Errand>,
    /// [`Hadal::records`](crate::Hadal::records) should be saved.
    pub save_records: bool,
    /// [`Hadal::settings`](crate::Hadal::settings) should be saved.
    pub save_settings: bool,
}

/// Something that a scene left behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leak {
    /// Actors alive in a pool, with no scene to own them.
    Actors {
        /// One of [`POOL_NAMES`].
        pool: &'static str,
        /// How many.
        count: u32,
    },
    /// A resource that was not given back.
    Resource {
        /// The scene that took it.
        scene: SceneId,
        /// What it is.
        resource: Resource,
    },
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Actors { pool, count } => write!(f, "{count} left in the pool of {pool}"),
            Self::Resource { scene, resource } => write!(f, "{scene:?} kept its {resource:?}"),
        }
    }
}

#[derive(Persist)]
pub(crate) struct Session {
    pub world: World,
    pub scenes: Scenes<SceneId, Handoff>,
    pub resources: Resources<SceneId>,
    pub pages: Pages,
    pub controls: Controls,
    pub settings: Settings,
    pub logbook: Logbook,
    /// The platform has a window, which can cover the screen.
    #[persist(skip)]
    pub windowed: bool,
    /// What the menus have been set to.
    pub choice: Setup,
    /// How the last run ended.
    pub last_run: Option<Summary>,
    /// Ticks since start-up, for what moves on menus.
    pub ticks: u32,
    pub bot: Bot,
    #[persist(skip)]
    pub pilot: Pilot,
    #[persist(skip)]
    pub requests: Requests,
    #[persist(skip)]
    pub recorder: Recorder,
}

// The world comes first, so that a run can be resumed without the rest.

impl Session {
    pub const fn new() -> Self {
        Self {
            scenes: Scenes::new(),
            resources: Resources::new(),
            world: World::new(),
            pages: Pages::BLANK,
            controls: Controls::new(),
            settings: Settings::BLANK,
            logbook: Logbook::BLANK,
            windowed: false,
            choice: Setup::BLANK,
            last_run: None,
            ticks: 0,
            bot: Bot::new(),
            pilot: Pilot::Player,
            recorder: Recorder::new(),
            requests: Requests {
                quit: false,
                errand: None,
                save_records: false,
                save_settings: false,
            },
        }
    }

    pub fn open(&mut self) {
        self.world.open();
        (self.settings, self.choice) = (Settings::default(), Setup::default());
    }

    pub fn tick(&mut self, devices: &Devices, cx: &mut Context<'_>) -> Requests {
        self.ticks = self.ticks.wrapping_add(1);
        let (input, top) = (self.controls.read(devices, &self.settings), self.scenes.top());
        for id in self.scenes.running() {
            (id.scene().update)(self, &if Some(id) == top { input } else { Input::default() }, cx);
        }
        self.change_scenes(cx);
        // An overlay that was opened on its own has left nothing beneath it.
        if self.scenes.top().is_none() {
            self.go(SceneId::Title, Handoff::None);
            self.change_scenes(cx);
        }
        cx.sound.set_volumes(self.settings.music_volume, self.settings.effects_volume);
        cx.sound.end_tick(&cx.content.pack.audio);
        core::mem::take(&mut self.requests)
    }

    /// Carries out the loads and unloads that were asked for in this frame.
    pub fn change_scenes(&mut self, cx: &mut Context<'_>) {
        while let Some(change) = self.scenes.next_change() {
            match change {
                Change::Enter(id, handoff) => (id.scene().enter)(self, handoff, cx),
                Change::Exit(id) => (id.scene().exit)(self, id),
            }
        }
        match self.resources.current(Resource::Music) {
            song if song == cx.sound.music() => {}
            Name::NONE => cx.sound.stop_music(),
            song => cx.sound.play_music(song),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let (scrolled, ticks) = match self.shows_world() {
            true => (self.world.water.scrolled, self.world.ticks),
            false => (self.ticks.wrapping_mul(128), self.ticks),
        };
        canvas.begin(self.resources.current(Resource::Backdrop), scrolled, ticks);
        canvas.adapt(self.settings.switches);
        for id in self.scenes.loaded() {
            (id.scene().draw)(self, canvas);
        }
    }

    /// Asks for `scene` in place of all others.
    pub fn go(&mut self, scene: SceneId, handoff: Handoff) {
        // A replacing load empties the queue first, so it is never refused.
        let _ = self.scenes.load(scene, Load::Replace, handoff);
    }

    /// Leaves the run as it stands for `scene`, which is handed its summary.
    pub fn end_run(&mut self, scene: SceneId) {
        self.go(scene, Handoff::Summary(self.summary()));
    }

    pub fn start_run(&mut self, setup: Setup) {
        self.go(
            if setup.mode == Mode::Study { SceneId::Study } else { SceneId::Dive },
            Handoff::Setup(setup),
        );
    }

    /// Starts a run like `setup`, on a seed of its own.
    pub fn start_fresh_run(&mut self, setup: Setup) {
        self.start_run(Setup { seed: self.choice.seed.wrapping_add(self.ticks), ..setup });
    }

    /// One tick of the run, flown by whoever the pilot is.
    pub fn fly(&mut self, input: &Input, cx: &mut Context<'_>) {
        let input = &self.controls.assist(input, &self.settings, self.world.ticks == 0);
        let aims = self.world.ship_rules(cx.rules()).is_some_and(|ship| ship.aims != 0);
        let commands = match self.pilot {
            Pilot::Player if aims => input.aimed_from(self.world.ship_position()),
            Pilot::Player => input.commands,
            Pilot::Bot => self.bot.decide(&self.world, cx.rules()),
            Pilot::Given(commands) => commands,
        };
        self.command(commands, cx);
    }

    pub fn command(&mut self, commands: Commands, cx: &mut Context<'_>) {
        let before = self.world.ticks;
        self.world.tick(commands, cx);
        if self.world.ticks != before {
            self.recorder.record(commands, &self.world);
        }
    }

    pub fn is_in_run(&self) -> bool {
        [SceneId::Dive, SceneId::Study, SceneId::Watch]
            .into_iter()
            .any(|id| self.scenes.contains(id))
    }

    fn shows_world(&self) -> bool {
        self.is_in_run() || self.scenes.contains(SceneId::Demo)
    }

    pub fn summary(&self) -> Summary {
        if self.is_in_run() { self.world.summary() } else { self.last_run.unwrap_or_default() }
    }

    pub fn rules_changed(&mut self, cx: &mut Context<'_>) {
        self.recorder.end(&self.world);
        if self.is_in_run() && self.world.finish.is_none() {
            self.world.replay_last_seconds(cx);
            self.world.ranked.0 = false;
        }
    }

    pub fn unload_all(&mut self, cx: &mut Context<'_>) {
        if let Some(&bottom) = self.scenes.loaded().first() {
            let _ = self.scenes.unload(bottom);
        }
        self.change_scenes(cx);
    }

    pub fn leaks(&self) -> impl Iterator<Item = Leak> {
        let world_is_owned = self.shows_world() || self.scenes.contains(SceneId::Lab);
        let pools = POOL_NAMES.into_iter().zip(self.world.usage());
        let actors = pools
            .filter(move |(_, usage)| usage.alive > 0 && !world_is_owned)
            .map(|(pool, usage)| Leak::Actors { pool, count: usage.alive });
        let kept = self.resources.iter().filter(|held| !self.scenes.contains(held.owner));
        actors.chain(kept.map(|held| Leak::Resource { scene: held.owner, resource: held.resource }))
    }
}
