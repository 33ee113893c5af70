//! The replay files in the data folder. The game writes into `replays/recent`, and deletes only
//! there, and only what still has the name that it gave. All else is the player's.

use std::cmp::Reverse;
use std::fmt::{self, Display, Write};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hadal::Replay;

use crate::replay;

const EXTENSION: &str = "replay";
const RECENT_RUNS: usize = 100;
const DATE_SHAPE: &str = "0000-00-00_00-00-00";

pub struct ReplayFolder {
    kept: PathBuf,
    pub recent: PathBuf,
    /// Each running copy of the game has a share of this file's lock.
    presence: Option<File>,
}

impl ReplayFolder {
    pub fn open(data_folder: &Path) -> Self {
        let kept = data_folder.join("replays");
        let presence = fs::create_dir_all(data_folder).and_then(|()| {
            let path = data_folder.join("replays.lock");
            File::options().create(true).truncate(false).read(true).write(true).open(path)
        });
        // This waits only while a copy that is leaving looks for others.
        let presence = presence.ok().inspect(|file| _ = file.lock_shared());
        Self { recent: kept.join("recent"), kept, presence }
    }

    /// Every replay, newest first.
    pub fn list(&self) -> Vec<PathBuf> {
        newest_first(&[&self.kept, &self.recent])
    }

    /// Deletes the recordings that are neither among the latest nor of a wanted run.
    /// `wanted` gives the low bits of those runs' seeds, or `None` if it cannot tell.
    pub fn prune(self, wanted: impl FnOnce() -> Option<Vec<u16>>) {
        // Another copy may be in a run that has no score yet, so the last to leave does this.
        let Some(presence) = self.presence else { return };
        let _ = presence.unlock();
        if let Err(TryLockError::WouldBlock) = presence.try_lock() {
            return;
        }
        drop(presence);
        let recordings = newest_first(&[&self.recent]).into_iter();
        let old: Vec<_> =
            recordings.filter(|it| date_in_name(it).is_some()).skip(RECENT_RUNS).collect();
        let Some(wanted) = (!old.is_empty()).then(wanted).flatten() else { return };
        let is_unwanted = |replay: Replay<'_>| !wanted.contains(&(replay.setup().seed as u16));
        for path in old {
            // One that does not open may be a newer game's.
            if replay::read(&path).is_ok_and(|bytes| Replay::open(&bytes).is_ok_and(is_unwanted)) {
                // One that will not go is tried again next time.
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// Copying a folder may change every file's time, so that counts only where the name has no date.
fn newest_first(folders: &[&Path]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let is_replay = |path: &PathBuf| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) && path.is_file()
    };
    let date_of_file = |path: &Path| {
        let mut name = String::new();
        write!(name, "{}", DatedName(path.metadata().ok()?.modified().ok()?)).ok()?;
        date_in_name(name.as_ref())
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_replay).collect();
    paths.sort_by_cached_key(|path| {
        Reverse((date_in_name(path).or_else(|| date_of_file(path)), path.clone()))
    });
    paths
}

/// The date of a file that is named as [`DatedName`] writes, and its number within that second.
fn date_in_name(path: &Path) -> Option<(String, u8)> {
    let stem = path.file_stem()?.to_str()?;
    let shape = stem.replace(|letter: char| letter.is_ascii_digit(), "0");
    let (date, number) = stem.split_at_checked(DATE_SHAPE.len())?;
    let number = match shape.strip_prefix(DATE_SHAPE)? {
        "" => 1,
        "-0" | "-00" => number[1..].parse().ok()?,
        _ => return None,
    };
    Some((date.into(), number))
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
