//! Enters runs in the records. A score is stored the moment that its run ends, under the last
//! name given, so that leaving before name entry loses nothing.

use hadal_engine::persist::Persist;
use hadal_pack::rules::Rules;

use super::{Board, Clear, Entry, Initials, Progress, Records};
use crate::session::Session;
use crate::{Finish, Pilot, Summary};

/// A run that counted.
#[derive(Clone, Copy, Debug, Default, Persist)]
struct Logged {
    board: Board,
    entry: Entry,
}

#[derive(Debug, Persist)]
pub(crate) struct Logbook {
    pub records: Records,
    /// The last run to end, if it counted.
    latest: Option<Logged>,
    /// The game is not the built-in one, so no run counts.
    #[persist(skip)]
    pub modded: bool,
}

impl Logbook {
    pub const BLANK: Self = Self { records: Records::new(), latest: None, modded: false };

    /// The table of the last run to end, if that counted.
    pub fn latest_board(&self) -> Option<Board> {
        self.latest.map(|latest| latest.board)
    }

    /// Where that run stands in its table, if it is there.
    pub fn latest_place(&self) -> Option<usize> {
        self.latest.and_then(|Logged { board, entry }| self.records.table(board).place_of(&entry))
    }
}

impl Session {
    /// Enters a run that has ended, if it counts. Entering it again changes nothing.
    pub(crate) fn log_run(&mut self, run: &Summary, rules: &Rules<'_>) {
        let counts = run.ranked && self.pilot == Pilot::Player && !self.logbook.modded;
        let progress = Progress {
            stage: rules.stages.get(usize::from(run.stage)).map_or(0, |stage| stage.number),
            clear: match run.finish {
                Some(Finish::Cleared) if run.continues == 0 => Clear::Clean,
                Some(Finish::Cleared) => Clear::Continued,
                _ => Clear::NotYet,
            },
        };
        let (score, name) = (run.score, self.settings.name);
        let entry = Entry { score, run: run.setup.seed as u16, name, renames: 0, progress };
        let board = Board::of(run.setup, rules).filter(|_| counts);
        self.logbook.latest = board.map(|board| Logged { board, entry });
        self.store_latest();
    }

    /// Puts `name` to the last run, and to those to come.
    pub(crate) fn sign_latest(&mut self, name: Initials) {
        if let Some(Logged { entry, .. }) = &mut self.logbook.latest {
            (entry.name, entry.renames) = (name, entry.renames.saturating_add(1));
        }
        self.store_latest();
        self.settings.name = name;
        self.requests.save_settings = true;
    }

    fn store_latest(&mut self) {
        if let Some(Logged { board, entry }) = self.logbook.latest {
            self.logbook.records.add(board, entry);
            self.requests.save_records = true;
        }
    }
}
