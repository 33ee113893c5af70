//! The replay files in the data folder. The game writes into `replays/recent`, and deletes only
//! there, and only what still has the name that it gave. All else is the player's.

use std::cmp::Reverse;
use std::fmt::{self, Display, Write};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hadal::Replay;
use hadal::stored::{Board, Records};

use crate::replay;

const EXTENSION: &str = "replay";
const RECENT_RUNS: usize = 100;

pub struct ReplayFolder {
    kept: PathBuf,
    pub recent: PathBuf,
}

impl ReplayFolder {
    pub fn within(data_folder: &Path) -> Self {
        let kept = data_folder.join("replays");
        Self { recent: kept.join("recent"), kept }
    }

    /// Every replay, newest first.
    pub fn list(&self) -> Vec<PathBuf> {
        newest_first(&[&self.kept, &self.recent])
    }

    /// Deletes the recordings that are neither among the latest nor of a run in `records`.
    pub fn prune(&self, records: &Records) {
        let entries = || Board::all().flat_map(|board| records.table(board).entries());
        let is_unranked = |replay: Replay<'_>| {
            let run = replay.setup().seed as u16;
            entries().all(|entry| entry.run != run)
        };
        let recordings = newest_first(&[&self.recent]).into_iter().filter(|it| is_dated(it));
        for path in recordings.skip(RECENT_RUNS) {
            // One that does not open may be a newer game's.
            if replay::read(&path).is_ok_and(|bytes| Replay::open(&bytes).is_ok_and(is_unranked)) {
                // One that will not go is tried again next time.
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn newest_first(folders: &[&Path]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let is_replay = |path: &PathBuf| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) && path.is_file()
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_replay).collect();
    paths.sort_by_cached_key(|path| {
        Reverse((path.metadata().and_then(|file| file.modified()).ok(), path.clone()))
    });
    paths
}

/// Whether it is named as [`DatedName`] writes, with or without the number of a taken name.
fn is_dated(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let shape = stem.replace(|letter: char| letter.is_ascii_digit(), "0");
    matches!(shape.strip_prefix("0000-00-00_00-00-00"), Some("" | "-0" | "-00"))
}

/// A time in UTC, in the letters that every file system takes. Writing it allocates nothing.
pub struct DatedName(pub SystemTime);

impl Display for DatedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut time = heapless::String::<20>::new();
        write!(time, "{}", humantime::format_rfc3339_seconds(self.0.max(SystemTime::UNIX_EPOCH)))?;
        time.trim_end_matches('Z').chars().try_for_each(|letter| match letter {
            'T' => f.write_char('_'),
            ':' => f.write_char('-'),
            _ => f.write_char(letter),
        })?;
        write!(f, ".{EXTENSION}")
    }
}
