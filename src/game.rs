//! The boundary with the platform: one value that holds everything, and three calls on it.

use hadal_engine::audio::{Event, Provider, Sound};
use hadal_engine::input::{Button, Devices};
use hadal_engine::pool::Usage;
use hadal_engine::profile::{Profiler, Tally};
use hadal_engine::raster::{Band, BandSink, DrawList, Renderer};
use hadal_engine::scene::LoadError;
use hadal_pack::Pack;

use crate::context::{Content, Context, Links};
use crate::lent::{History, Lent, RulesAt, Shelf};
use crate::profiling::Overlay;
use crate::scenes::Handoff;
use crate::session::Session;
use crate::stored::Records;
use crate::view::Canvas;
use crate::{
    Leak, POOL_NAMES, Pilot, Requests, SceneId, Settings, Setup, Summary, capacity, zones,
};

/// All the memory that the game ever uses. It is large: keep it in a `static` or a `Box`.
pub struct State {
    pub(crate) session: Session,
    pub(crate) sound: Sound,
    pub(crate) links: Links,
    pub(crate) rules_at: RulesAt,
    list: DrawList<{ capacity::DRAWN }>,
    renderer: Renderer,
    profiler: Profiler,
    tally: Tally<{ POOL_NAMES.len() }>,
    overlay: Overlay,
    allocations: u64,
}

impl State {
    /// All zeroes, until [`Hadal::start`].
    pub const fn new() -> Self {
        Self {
            session: Session::new(),
            sound: Sound::new(),
            links: Links::new(),
            rules_at: RulesAt::OwnPack,
            list: DrawList::new(),
            renderer: Renderer::new(),
            profiler: Profiler::new(),
            tally: Tally::new(),
            overlay: Overlay::HIDDEN,
            allocations: 0,
        }
    }
}

impl Default for State {
    fn default() -> Self {
        const { Self::new() }
    }
}

/// Where the game starts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Launch {
    /// At the title.
    Title,
    /// Straight in a run.
    Run(Setup),
}

/// The running game.
pub struct Hadal<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) pack: Pack<'a>,
    pub(crate) lent: Lent<'a>,
}

impl<'a> Hadal<'a> {
    /// Prepares `state`, which should be new, and enters the first scene.
    pub fn start(state: &'a mut State, pack: Pack<'a>, launch: Launch) -> Self {
        state.links.join(&pack);
        state.session.open();
        let mut game = Self { state, pack, lent: Lent::default() };
        game.launch(launch);
        game
    }

    /// Goes on with a started `state` under another pack, as after an edit to a mod.
    /// If the rules differ, a run in progress goes back a few seconds and starts afresh there.
    #[doc(hidden)]
    pub fn reload(state: &'a mut State, pack: Pack<'a>, rules_changed: bool) -> Self {
        state.links.join(&pack);
        let mut game = Self { state, pack, lent: Lent::default() };
        if game.state.rules_at != RulesAt::OwnPack {
            // Those rules were in lent memory, which has been given back.
            game.launch(Launch::Title);
        } else if rules_changed {
            game.with_context(Session::rules_changed);
        }
        game
    }

    pub(crate) fn with_context<R>(
        &mut self,
        work: impl FnOnce(&mut Session, &mut Context<'_>) -> R,
    ) -> R {
        self.with_lent(|session, _, _, cx| work(session, cx))
    }

    fn with_lent<R>(
        &mut self,
        work: impl FnOnce(&mut Session, &Shelf<'_>, &mut History<'_>, &mut Context<'_>) -> R,
    ) -> R {
        let State { session, sound, links, profiler, rules_at, .. } = &mut *self.state;
        let Lent { shelf, history, .. } = &mut self.lent;
        let brought = shelf.pack(*rules_at, &self.pack);
        let content = Content { pack: brought.as_ref().unwrap_or(&self.pack), links };
        work(session, shelf, history, &mut Context { content, sound, profiler })
    }

    /// Leaves whatever is showing and starts somewhere else.
    pub fn launch(&mut self, launch: Launch) {
        self.use_rules(RulesAt::OwnPack);
        self.with_context(|session, cx| {
            match launch {
                Launch::Title => session.go(SceneId::Title, Handoff::None),
                Launch::Run(setup) => session.start_run(setup),
            }
            session.change_scenes(cx);
        });
    }

    /// Leaves whatever is showing for the scene called `name`.
    #[doc(hidden)]
    pub fn open_scene(&mut self, name: &str) -> Result<(), LoadError> {
        self.with_context(|session, cx| {
            session.scenes.load_named(name, hadal_engine::scene::Load::Replace, Handoff::None)?;
            session.change_scenes(cx);
            Ok(())
        })
    }

    /// Moves the game on by 1/60 second, and says what it needs of the platform.
    pub fn tick(&mut self, devices: &Devices) -> Requests {
        self.state.overlay.listen(devices);
        let requests = self.with_lent(|session, shelf, history, cx| {
            cx.zone(zones::TICK, |cx| {
                crate::replay::turn(session, shelf.replay(), history, cx);
                crate::rewind::turn(session, history);
                session.tick(devices, cx)
            })
        });
        self.review_rules();
        requests
    }

    /// Draws the picture into `sink`, a band at a time. Changes nothing in the simulation.
    pub fn draw(&mut self, sink: &mut dyn BandSink) {
        self.draw_with_notice(sink, "");
    }

    /// As [`Hadal::draw`], with a message from the platform over the picture.
    pub fn draw_with_notice(&mut self, sink: &mut dyn BandSink, notice: &str) {
        let brought = self.lent.shelf.pack(self.state.rules_at, &self.pack);
        let State { session, links, list, renderer, profiler, overlay, allocations, .. } =
            &mut *self.state;
        profiler.enter(zones::RECORD);
        let mut canvas = Canvas::new(
            list,
            Content { pack: brought.as_ref().unwrap_or(&self.pack), links },
            session.ticks,
            profiler,
            *allocations,
        );
        session.draw(&mut canvas);
        overlay.draw(&session.world, &mut canvas);
        canvas.notice(notice);
        profiler.switch(zones::RASTER);
        renderer.render(list, &self.pack.graphics, &mut Presenting { sink, profiler });
        profiler.leave();
    }

    /// Fills `samples` with interleaved stereo at 48 kHz. Changes nothing in the simulation.
    pub fn mix(&mut self, samples: &mut [i16]) {
        self.with_context(|_, cx| {
            cx.zone(zones::MIX, |cx| cx.sound.mix(&cx.content.pack.audio, samples))
        });
    }

    /// Unloads every scene, and names whatever one of them left behind.
    pub fn shut_down(&mut self) -> impl Iterator<Item = Leak> {
        self.with_context(Session::unload_all);
        self.leaks()
    }

    /// Actors and resources that no loaded scene accounts for.
    #[doc(hidden)]
    pub fn leaks(&self) -> impl Iterator<Item = Leak> {
        self.state.session.leaks()
    }

    /// The scene on top.
    pub fn scene(&self) -> Option<SceneId> {
        self.state.session.scenes.top()
    }

    /// How the current run stands, or how the last one ended.
    pub fn summary(&self) -> Summary {
        self.state.session.summary()
    }

    /// Whether a run is under way and has not yet been won or lost, or a replay has more to play.
    pub fn is_running(&self) -> bool {
        if let Some(playback) = self.playback() {
            return !playback.is_over();
        }
        self.state.session.is_in_run() && self.state.session.world.finish.is_none()
    }

    /// Each pool's counters, in the order of [`POOL_NAMES`].
    #[doc(hidden)]
    pub fn pools(&self) -> [Usage; POOL_NAMES.len()] {
        self.state.session.world.usage()
    }

    /// The game's own pack.
    pub fn pack(&self) -> &Pack<'a> {
        &self.pack
    }

    /// Says who flies the ship.
    pub fn set_pilot(&mut self, pilot: Pilot) {
        self.state.session.pilot = pilot;
    }

    /// Says how well [`Pilot::Bot`] flies.
    #[doc(hidden)]
    pub fn set_skill(&mut self, skill: crate::Skill) {
        self.state.session.bot.skill = skill;
    }

    /// What shows of the run at this moment.
    pub fn status(&self) -> crate::Status {
        self.state.session.world.status()
    }

    /// The ship and difficulty that the menus start from, and the seed of the next run.
    pub fn choice_mut(&mut self) -> &mut Setup {
        &mut self.state.session.choice
    }

    /// The player's choices.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.state.session.settings
    }

    /// The player's choices, to save.
    pub fn settings(&self) -> &Settings {
        &self.state.session.settings
    }

    /// The high scores and progress, to save.
    pub fn records(&self) -> &Records {
        &self.state.session.logbook.records
    }

    /// Takes in stored high scores and progress.
    pub fn merge_records(&mut self, stored: &Records) {
        self.state.session.logbook.records.merge(stored);
    }

    /// Says that the pack is not the built-in one, so that no run counts as a high score.
    pub fn set_modded(&mut self, modded: bool) {
        self.state.session.logbook.modded = modded;
    }

    /// Says that the platform obeys [`Switch::Fullscreen`](crate::Switch), so that it is offered.
    pub fn set_windowed(&mut self, windowed: bool) {
        self.state.session.windowed = windowed;
    }

    /// Whether the game has a use for `button` now: it is bound, or the player is typing a name or
    /// choosing a button. The platform's own shortcuts then give way.
    pub fn uses(&self, button: Button) -> bool {
        let session = &self.state.session;
        session.settings.command_of(button).is_some()
            || session.pages.takes_any_button(self.scene())
    }

    /// Swaps what plays the sound. With `logged`, [`Hadal::next_logged_sound`] reports each event.
    pub fn set_sound(&mut self, provider: Provider, logged: bool) {
        self.state.sound.set_provider(provider, logged);
    }

    /// The oldest sound event that has not been reported.
    pub fn next_logged_sound(&mut self) -> Option<Event> {
        self.state.sound.next_logged()
    }

    /// The profiler, to which the platform lends its clock.
    pub fn profiler(&mut self) -> &mut Profiler {
        &mut self.state.profiler
    }

    /// The pixel kernels that draw this game.
    pub fn kernels_name(&self) -> &'static str {
        self.state.renderer.kernels_name()
    }

    /// Ends the frame for the profiler. `allocations` are those that the platform counted inside
    /// this frame's tick, draw and mix.
    pub fn end_frame(&mut self, allocations: u64) {
        let State { session, list, profiler, tally, allocations: total, .. } = &mut *self.state;
        *total = total.saturating_add(allocations);
        tally.count(session.world.usage(), allocations, list.dropped(), profiler);
        profiler.end_frame();
    }

    /// The parts of [`State`], and then of the pack, with their sizes in bytes.
    pub(crate) fn memory_map(&self) -> impl Iterator<Item = (&'static str, usize)> + use<> {
        let State { session: Session { world, .. }, sound, list, renderer, profiler, .. } =
            &*self.state;
        let parts = [
            ("bullets", size_of_val(&world.bullets)),
            ("scripts", size_of_val(&world.scripts)),
            ("enemies and guns", size_of_val(&world.enemies) + size_of_val(&world.guns)),
            ("shots and pickups", size_of_val(&world.shots) + size_of_val(&world.pickups)),
            ("particles", size_of_val(&world.effects)),
            ("draw list", size_of_val(list)),
            ("band and palette", size_of_val(renderer)),
            ("sound", size_of_val(sound)),
            ("profiler", size_of_val(profiler)),
        ];
        let rest = size_of::<State>() - parts.iter().map(|&(_, bytes)| bytes).sum::<usize>();
        parts.into_iter().chain([
            ("other state", rest),
            ("rules, read-only", self.pack.rules.part.bytes().len()),
            ("pixels, read-only", size_of_val(self.pack.graphics.rows)),
        ])
    }
}

/// Charges the platform's share of drawing to its own zone.
struct Presenting<'a> {
    sink: &'a mut dyn BandSink,
    profiler: &'a mut Profiler,
}

impl BandSink for Presenting<'_> {
    fn band(&mut self, band: Band<'_>) {
        self.profiler.enter(zones::PRESENT);
        self.sink.band(band);
        self.profiler.leave();
    }
}
