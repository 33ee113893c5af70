//! The runs in the data folder: a replay of each, and the one that was suspended.
//! Writing happens off the frame. Reading happens in it, and only when a menu asks.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use hadal::{
    Errand, FileError, Hadal, LISTED_REPLAYS, Listing, Memory, Piece, Replay, SNAPSHOT_BYTES,
};
use hadal_desktop::storage::{DecodeError, Document, Storage, StoredFile, Stream};

use super::replay_folder::{DatedName, ReplayFolder};
use crate::replay;

/// The memory that the desktop lends. The system provides each page only when it is first used.
pub struct Loan([Vec<u8>; 3]);

impl Loan {
    pub fn new() -> Self {
        let sizes = [Memory::SNAPSHOTS_BYTES, Memory::HISTORY_BYTES, Memory::REPLAY_BYTES];
        Self(sizes.map(|len_bytes| vec![0; len_bytes]))
    }

    pub fn memory(&mut self) -> Memory<'_> {
        let [snapshots, history, replay] = &mut self.0;
        Memory { snapshots, history, replay }
    }
}

#[derive(Clone, Default)]
struct Suspended(Vec<u8>);

impl Document for Suspended {
    const MAX_BYTES: u64 = SNAPSHOT_BYTES as u64;

    fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        match hadal::check_snapshot(bytes) {
            Ok(()) => Ok(Self(bytes.into())),
            Err(error @ (FileError::NewerFormat(_) | FileError::UnknownRevision(_))) => {
                Err(DecodeError::Newer(error.to_string()))
            }
            Err(error) => Err(DecodeError::Damaged(error.to_string())),
        }
    }

    fn encode(&self, _stored: Option<&[u8]>) -> Vec<u8> {
        self.0.clone()
    }
}

pub struct Archive {
    replays: ReplayFolder,
    stream: Stream,
    /// The files that the browser was last shown, newest first.
    listed: Vec<PathBuf>,
    suspended_file: StoredFile<Suspended>,
    suspended: Suspended,
}

impl Archive {
    pub fn open(data_folder: &Path, storage: &Storage, game: &mut Hadal<'_>) -> Self {
        let replays = ReplayFolder::within(data_folder);
        let path = data_folder.join("suspended.snapshot");
        let suspended = storage.load(&path);
        let offers = game.offers_mut();
        (offers.replays, offers.resume) = (true, suspended.is_some());
        game.start_recording();
        Self {
            stream: storage.stream(&replays.recent),
            replays,
            listed: Vec::new(),
            suspended_file: storage.file(&path, Suspended::default()),
            suspended: suspended.unwrap_or_default(),
        }
    }

    /// Call this after each tick.
    pub fn frame(&mut self, game: &mut Hadal<'_>, errand: Option<Errand>) -> anyhow::Result<()> {
        self.drain(game);
        match errand {
            Some(Errand::ListReplays(first)) => self.list(first as usize, game),
            Some(Errand::Watch(index)) => {
                if let Some(path) = self.listed.get(index as usize) {
                    watch(path, game)
                        .with_context(|| format!("{} cannot be played", path.display()))?;
                }
            }
            Some(Errand::Resume) => {
                game.offers_mut().resume = false;
                game.open_file(hadal::File::SuspendedRun(&self.suspended.0))
                    .context("The run cannot be continued")?;
                self.suspended_file.remove();
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps the run in progress, if there is one, for "Continue".
    pub fn suspend(&self, game: &Hadal<'_>) -> anyhow::Result<()> {
        if game.can_suspend() {
            let mut snapshot = Suspended(vec![0; SNAPSHOT_BYTES]);
            game.save_snapshot(&mut snapshot.0).context("The run cannot be suspended")?;
            self.suspended_file.save(&snapshot);
        }
        Ok(())
    }

    /// Ends the last replay, clears out old ones and waits for the disk, once the game has shut down.
    pub fn close(self, game: &mut Hadal<'_>) {
        self.drain(game);
        self.stream.flush();
        self.replays.prune(game.records());
    }

    fn drain(&self, game: &mut Hadal<'_>) {
        game.drain_recording(&mut |piece| match piece {
            Piece::Begin => self.stream.begin(DatedName(SystemTime::now())),
            Piece::Bytes(bytes) => self.stream.append(bytes),
            Piece::End => self.stream.end(),
        });
    }

    fn list(&mut self, first: usize, game: &mut Hadal<'_>) {
        self.stream.flush();
        self.listed = self.replays.list();
        let rows = self.listed.iter().skip(first).take(LISTED_REPLAYS).map(|path| {
            let name = path.file_stem().unwrap_or_default().display();
            match replay::read(path) {
                Ok(bytes) => Listing::new(name, &Replay::parse(&bytes)),
                Err(error) => Listing::new(name, &Err(error)),
            }
        });
        game.list_replays(self.listed.len() as u32, rows);
    }
}

fn watch(path: &Path, game: &mut Hadal<'_>) -> anyhow::Result<()> {
    Ok(game.open_file(hadal::File::ReplayCopy(&Replay::parse(&replay::read(path)?)?))?)
}
