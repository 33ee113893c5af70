//! A game's save as a file, with the same bytes as on every port.
//! One that the game cannot read is never written over.

use std::path::Path;

use hadal_engine::game::{Game, MAX_SAVE_BYTES};

use crate::game_loop::warn;
use crate::storage::{self, DecodeError, Document, Storage, StoredFile};

/// Only the game can tell whether these bytes are valid.
#[derive(Clone)]
struct Save(Vec<u8>);

impl Document for Save {
    const MAX_BYTES: u64 = MAX_SAVE_BYTES as u64;

    fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        Ok(Self(bytes.into()))
    }

    fn encode(&self, _stored: Option<&[u8]>) -> Vec<u8> {
        self.0.clone()
    }
}

pub(crate) struct SaveFile {
    storage: Storage,
    /// `None` if the stored save is unreadable.
    file: Option<StoredFile<Save>>,
}

impl SaveFile {
    pub fn open<'a, G: Game<'a>>(path: &Path, game: &mut G) -> Self {
        const { assert!(G::INFO.save_bytes <= MAX_SAVE_BYTES) };
        let storage = Storage::new();
        // Not `Storage::load`, which would take any bytes for the last good copy.
        let is_readable = match storage::read_unless_blank(path, Save::MAX_BYTES + 1) {
            Ok(stored) => stored.is_none_or(|bytes| game.read_save(&bytes).is_ok()),
            Err(_) => false,
        };
        if !is_readable {
            let path = path.display();
            warn(format_args!("{path} is damaged or newer: nothing is saved until it is removed"));
        }
        let file = is_readable.then(|| storage.file(path, Save(vec![0; G::INFO.save_bytes])));
        Self { storage, file }
    }

    /// Allocates nothing, and does not wait for the disk.
    pub fn save<'a>(&self, game: &impl Game<'a>) {
        if let Some(file) = &self.file {
            file.save_with(|Save(bytes)| game.write_save(bytes));
        }
    }

    pub fn print_messages(&self) {
        while let Some(message) = self.storage.message() {
            warn(message);
        }
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        // The last save can still fail.
        self.file = None;
        self.print_messages();
    }
}
