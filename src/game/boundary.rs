//! Hadal as a [`Game`]: all that a port sees of it. It only forwards, and lays out the save.

use core::fmt::Display;

use hadal_engine::files::Files;
use hadal_engine::game::{Game, Host, Info, Requests, Status};
use hadal_engine::input::{Button, Devices, Layout};
use hadal_engine::persist::Damaged;
use hadal_engine::profile::capture::Record;
use hadal_engine::profile::{Profiler, ZoneInfo};
use hadal_engine::raster::BandSink;
use hadal_pack::{Pack, PackError};

use super::stored::{Board, Records, Saved};
use super::{File, Hadal, Launch, Memory, SNAPSHOT_BYTES, State, archive};
use crate::formats::replay::Replay;
use crate::run::Pilot;
use crate::sim::{Mode, Setup};
use crate::ui::{self, SceneId, Session, Settings};

/// A save is the settings, then the records. Each has room to grow, and carries its own version.
const SAVE_BYTES: usize = 16 << 10;
const SETTINGS_BYTES: usize = 1 << 10;
const _: () = assert!(Settings::MAX_BYTES <= SETTINGS_BYTES);
const _: () = assert!(Records::FULL_BYTES <= SAVE_BYTES - SETTINGS_BYTES);

fn for_platform(asked: ui::Requests) -> Requests {
    Requests { quit: asked.quit, save: asked.save_records || asked.save_settings }
}

impl<'a> Game<'a> for Hadal<'a> {
    const INFO: Info = Info {
        title: "Hadal",
        // As they are bound at first.
        button_labels: &[
            (Button::PadSouth, c"Fire"),
            (Button::PadR2, c"Fire"),
            (Button::PadWest, c"Focus"),
            (Button::PadR1, c"Focus"),
            (Button::PadL2, c"Focus"),
            (Button::PadEast, c"Bomb"),
            (Button::PadL1, c"Bomb"),
            (Button::PadNorth, c"Flare"),
            (Button::PadR3, c"Flare"),
            (Button::PadStart, c"Pause"),
        ],
        axis_labels: &[c"Move X", c"Move Y", c"Aim X", c"Aim Y"],
        save_bytes: SAVE_BYTES,
        snapshot_bytes: SNAPSHOT_BYTES,
        scratch_bytes: Memory::SNAPSHOTS_BYTES,
        history_bytes: Memory::HISTORY_BYTES,
        file_room_bytes: archive::ROOM_BYTES,
    };
    type State = State;
    const NEW_STATE: State = State::new();

    fn built_in_pack() -> Result<Pack<'static>, PackError> {
        crate::assets::pack()
    }

    fn start(state: &'a mut State, pack: Pack<'a>, host: Host<'a>) -> Self {
        let mut game = Hadal::start(state, pack, Launch::Title);
        game.lend(Memory {
            snapshots: host.scratch,
            history: host.history,
            replay: host.file_room,
        });
        game.state.session.cannot_quit = host.cannot_quit;
        game.set_modded(host.modded);
        game.choice_mut().seed = host.seed;
        game
    }

    fn reset(&mut self) {
        self.let_go_of_run();
        self.launch(Launch::Title);
    }

    fn tick(&mut self, devices: &Devices) -> Requests {
        let asked = Hadal::tick(self, devices);
        // It waits there for `use_files`.
        self.state.session.requests.errand = asked.errand;
        for_platform(asked)
    }

    fn draw(&mut self, sink: &mut dyn BandSink, notice: &str) {
        self.draw_with_notice(sink, notice);
    }

    fn mix(&mut self, samples: &mut [i16]) {
        Hadal::mix(self, samples);
    }

    fn uses(&self, button: Button) -> bool {
        Hadal::uses(self, button)
    }

    fn set_layout(&mut self, layout: &Layout) {
        self.state.session.layout = *layout;
    }

    fn status(&self) -> Status {
        let firsts = Board::all().filter_map(|board| self.records().table(board).entries().first());
        Status {
            scene: self.scene().unwrap_or_default().variant_name(),
            best_score: firsts.map(|entry| entry.score).max().unwrap_or(0),
        }
    }

    fn write_save(&self, bytes: &mut [u8]) {
        if let Some((settings, records)) = bytes.split_at_mut_checked(SETTINGS_BYTES) {
            self.settings().encode(settings);
            self.records().encode(records);
        }
    }

    fn can_halt(&self) -> bool {
        self.scene() != Some(SceneId::Dive) || self.state.session.run.sim().timeline().is_tallying()
    }

    /// A part that can be read is taken in even if the other cannot.
    fn read_save(&mut self, bytes: &[u8]) -> Result<(), Damaged> {
        let (settings, records) = bytes.split_at_checked(SETTINGS_BYTES).unwrap_or_default();
        let settings = Settings::decode(settings).map(|stored| *self.settings_mut() = stored);
        let records = Records::decode(records).map(|stored| self.merge_records(&stored));
        let is_valid = settings.is_ok() && records.is_ok();
        self.state.session.was_save_valid = Some(is_valid);
        Damaged::unless(is_valid)
    }

    fn use_files(&mut self, files: &mut dyn Files) {
        self.tend_files(files, false);
    }

    fn suspend(&mut self, files: Option<&mut dyn Files>) -> Requests {
        self.with_context(Session::stop_play);
        if let Some(files) = files {
            self.tend_files(files, true);
        }
        for_platform(core::mem::take(&mut self.state.session.requests))
    }

    fn snapshot_bytes(&self) -> usize {
        self.snapshot_room_bytes()
    }

    fn write_snapshot(&self, bytes: &mut [u8]) -> bool {
        let len_bytes = bytes.len().min(SNAPSHOT_BYTES);
        bytes.get_mut(..len_bytes).is_some_and(|room| self.fill_with_snapshot(room).is_ok())
    }

    fn read_snapshot(&mut self, bytes: &[u8]) -> Result<(), impl Display> {
        self.roll_back(bytes)
    }

    fn state_hash(&self) -> u64 {
        self.summary().state_hash
    }

    fn profiler(&mut self) -> Option<&mut Profiler> {
        Some(Hadal::profiler(self))
    }

    fn legend(&self) -> impl Iterator<Item = Record<'static>> {
        super::profiling::legend(self)
    }

    fn zone_info(&self) -> &'static [ZoneInfo<'static>] {
        crate::zones::ZONE_INFO
    }

    fn end_frame(&mut self, allocations: u64) {
        Hadal::end_frame(self, allocations);
    }

    /// A script is a replay. The bot flies the first stage, and cannot be hit.
    fn start_autoplay(&mut self, script: Option<&'a [u8]>) -> bool {
        if let Some(bytes) = script {
            return self.start_script(bytes).is_ok();
        }
        self.launch(Launch::Run(Setup { mode: Mode::Stage, invincible: true, ..Setup::default() }));
        self.set_pilot(Pilot::Bot);
        true
    }

    fn start_script(&mut self, script: &'a [u8]) -> Result<(), impl Display> {
        self.open_file(File::Replay(&Replay::parse(script)?))
    }

    fn autoplay(&mut self) -> Option<Devices> {
        if !self.is_running() {
            self.set_pilot(Pilot::Player);
            return None;
        }
        Some(Devices::default())
    }
}
