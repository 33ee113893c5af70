//! The suspended runs, each in a file of its own. A file goes only when its run ends, or when
//! one that takes its place has been read back, so a write that fails loses no earlier run.

use core::cmp::Reverse;

use hadal_engine::TICK_HZ;
use hadal_engine::files::Files;
use hadal_pack::PartHeader;

use super::names::{self, Kind, RunFile, name_in};
use super::{Archive, Fault, read, tell};
use crate::formats::envelope::{self, Envelope};
use crate::formats::scores::Board;
use crate::game::{File, Hadal, peek_snapshot};
use crate::sim::Mode;

/// A run that is no longer than this may have been started by a slip.
const SLIP_TICKS: u32 = 10 * TICK_HZ;
/// More than there are categories.
const MAX_CATEGORIES: usize = 32;

/// A run replaces only another of its category, so neither practice nor a takeover replaces a dive.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Category {
    mode: Mode,
    has_table: bool,
    is_ranked: bool,
}

struct StoredRun {
    category: Category,
    ticks: u32,
    has_present_rules: bool,
}

impl StoredRun {
    /// Loads it on trial, so what passes can be continued.
    fn read(
        name: &str,
        files: &mut dyn Files,
        room: &mut [u8],
        game: &mut Hadal<'_>,
    ) -> Result<Self, Fault> {
        let bytes = read(files, name, room)?;
        let run = game.examine_run(bytes)?;
        let (rules, own) =
            (Envelope::read(bytes, envelope::Kind::SNAPSHOT)?.rules, game.pack.rules);
        let has_table = Board::of(run.setup, &own).is_some();
        Ok(Self {
            category: Category { mode: run.setup.mode, has_table, is_ranked: run.ranked },
            ticks: run.ticks,
            has_present_rules: PartHeader::checksum_of(rules) == own.part.checksum(),
        })
    }
}

impl Archive<'_, '_> {
    fn own_kind(&self) -> Kind {
        if self.game.state.session.logbook.modded { Kind::SuspendedMod } else { Kind::Suspended }
    }

    /// Chooses what Continue takes up, and deletes the runs that the player has passed over by
    /// playing a new one for at least as long.
    ///
    /// The built-in game offers its own runs and then those of mods, which may be gone. A mod
    /// offers only its own, since any other would lose its high score or its pictures.
    pub(super) fn find_offer(&mut self) {
        let own_kind = self.own_kind();
        let is_wanted = |file: RunFile| file.kind == own_kind || file.kind == Kind::SuspendedMod;
        let names = names::sorted(self.files, self.spool, |name| {
            RunFile::parse(name).is_some_and(is_wanted)
        });
        let mut longest = heapless::LinearMap::<Category, u32, MAX_CATEGORIES>::new();
        let mut best = None;
        for file in names.iter().filter_map(|slot| RunFile::parse(name_in(slot))) {
            let name = file.name();
            let run = match StoredRun::read(&name, self.files, self.snapshot, self.game) {
                Ok(run) => run,
                Err(_) if self.ledger.has_told_of_faults => continue,
                Err(fault) => {
                    let line = format_args!("{name} is kept, but cannot be continued: {fault}");
                    tell(self.notice, &mut self.ledger, line);
                    continue;
                }
            };
            if file.kind == own_kind && run.has_present_rules {
                if longest.get(&run.category).is_some_and(|&ticks| run.ticks <= ticks) {
                    self.files.remove(&name);
                    continue;
                }
                // A category that finds no room replaces nothing.
                let _ = longest.insert(run.category, run.ticks.max(SLIP_TICKS));
            } else if own_kind == Kind::SuspendedMod {
                continue;
            }
            let place = (file.kind != own_kind, run.ticks <= SLIP_TICKS, Reverse(file.number));
            if best.is_none_or(|(best_place, _)| place < best_place) {
                best = Some((place, file));
            }
        }
        self.ledger.offer = best.map(|(_, file)| file);
        (self.ledger.is_offer_current, self.ledger.has_told_of_faults) = (true, true);
        self.game.state.session.offer_resume(best.is_some());
    }

    pub(super) fn resume(&mut self) {
        let Some(file) = self.ledger.offer.take() else { return };
        self.ledger.is_offer_current = false;
        let name = file.name();
        let bytes = read(self.files, &name, self.snapshot).map_err(Fault::from);
        match bytes.and_then(|bytes| Ok(self.game.open_file(File::SuspendedRun(bytes))?)) {
            Ok(()) => {
                self.own(file);
                self.ledger.is_stop_kept = true;
            }
            Err(fault) => {
                let line = format_args!("{name} cannot be continued: {fault}");
                tell(self.notice, &mut self.ledger, line);
            }
        }
    }

    /// Whether the run's file has come at least as far as the run. A write may have failed, or
    /// another copy of the game, as in a second tab, may have continued it.
    pub(super) fn is_run_stored(&mut self) -> bool {
        let ticks = self.game.state.session.run.sim().ticks();
        self.stored_ticks().is_some_and(|stored| stored >= ticks)
    }

    /// How far the run's file has come, if it can be read.
    pub(super) fn stored_ticks(&mut self) -> Option<u32> {
        let bytes = read(self.files, &self.ledger.playing?.name(), self.snapshot).ok()?;
        peek_snapshot(bytes).ok().map(|stored| stored.ticks)
    }

    /// Notes that `file` has the run as it stands.
    fn own(&mut self, file: RunFile) {
        let (ledger, sim) = (&mut self.ledger, self.game.state.session.run.sim());
        (ledger.playing, ledger.is_overtaken) = (Some(file), false);
        (ledger.playing_seed, ledger.playing_ticks) = (sim.setup().seed, sim.ticks());
    }

    /// Writes the run that is under way, if there is one.
    pub(super) fn suspend(&mut self) {
        let Some(setup) = self.game.live_setup().filter(|_| self.game.can_suspend()) else {
            return;
        };
        // No more than it can need, since the rest would be filled with zeroes.
        let room_bytes = envelope::max_bytes(self.game.rules().part.bytes().len());
        let room = self.snapshot.get_mut(..room_bytes).unwrap_or_default();
        let saved = self.game.fill_with_snapshot(room);
        let written = saved.and_then(|()| Envelope::read(self.snapshot, envelope::Kind::SNAPSHOT));
        let unpadded = written.map(|it| self.snapshot.len() - it.rest.len());
        debug_assert!(unpadded.is_ok(), "the room holds any snapshot");
        let Some(bytes) = unpadded.ok().and_then(|len| self.snapshot.get(..len)) else { return };
        let (kind, ledger) = (self.own_kind(), &mut self.ledger);
        let next = || RunFile::next(kind, &mut ledger.last_suspended, setup.seed);
        let file = ledger.playing.filter(|_| !ledger.is_overtaken).unwrap_or_else(next);
        ledger.is_offer_current = false;
        self.files.write(&file.name(), bytes);
        self.own(file);
    }

    /// Deletes the file of a run that has been left, or lost with no continue.
    pub(super) fn remove_ended_run(&mut self) {
        let Some(file) = self.ledger.playing else { return };
        // A retry has a new seed.
        let seed = self.game.live_setup().map(|setup| setup.seed);
        if seed != Some(self.ledger.playing_seed) || !self.game.can_suspend() {
            if !self.ledger.is_overtaken {
                self.files.remove(&file.name());
            }
            self.ledger.playing = None;
        }
    }
}
