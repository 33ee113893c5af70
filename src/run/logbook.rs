//! Enters runs in the records. A score is stored the moment that its run ends, under the last
//! name given, so that leaving before name entry loses nothing.

use hadal_engine::Blank;
use hadal_engine::persist::Persist;
use hadal_pack::rules::Rules;

use crate::formats::Initials;
use crate::formats::scores::{Board, Clear, Entry, Progress, Records};
use crate::sim::{Finish, Summary};

/// A run that counted.
#[derive(Clone, Copy, Debug, Default, Persist)]
struct Logged {
    board: Board,
    entry: Entry,
}

#[derive(Blank, Debug, Persist)]
pub(crate) struct Logbook {
    pub records: Records,
    /// The last run to end, if it counted.
    latest: Option<Logged>,
    /// The game is not the built-in one, so no run counts.
    #[persist(skip)]
    pub modded: bool,
}

impl Logbook {
    /// The table of the last run to end, if that counted.
    pub fn latest_board(&self) -> Option<Board> {
        self.latest.map(|latest| latest.board)
    }

    /// Where that run stands in its table, if it is there.
    pub fn latest_place(&self) -> Option<usize> {
        self.latest.and_then(|Logged { board, entry }| self.records.table(board).place_of(&entry))
    }

    /// Enters a run that has ended, if it counts. Entering it again changes nothing.
    /// True if the records should be saved.
    pub fn enter(&mut self, run: &Summary, name: Initials, rules: &Rules<'_>) -> bool {
        let counts = run.ranked && !self.modded;
        let progress = Progress {
            stage: rules.stages.get(usize::from(run.stage)).map_or(0, |stage| stage.number),
            clear: match run.finish {
                Some(Finish::Cleared) if run.continues == 0 => Clear::Clean,
                Some(Finish::Cleared) => Clear::Continued,
                _ => Clear::NotYet,
            },
        };
        let entry =
            Entry { score: run.score, run: run.setup.seed as u16, name, renames: 0, progress };
        let board = Board::of(run.setup, rules).filter(|_| counts);
        self.latest = board.map(|board| Logged { board, entry });
        self.store_latest()
    }

    /// Puts `name` to the last run. True if the records should be saved.
    pub fn sign_latest(&mut self, name: Initials) -> bool {
        if let Some(Logged { entry, .. }) = &mut self.latest {
            (entry.name, entry.renames) = (name, entry.renames.saturating_add(1));
        }
        self.store_latest()
    }

    fn store_latest(&mut self) -> bool {
        if let Some(Logged { board, entry }) = self.latest {
            self.records.add(board, entry);
        }
        self.latest.is_some()
    }
}
