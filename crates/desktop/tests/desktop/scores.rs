//! A document for the storage tests: a set of scores, in a format that shows any truncation.

use std::collections::BTreeSet;
use std::path::Path;

use hadal_desktop::storage::{DecodeError, Document, Storage, Trouble};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores(pub BTreeSet<u64>);

impl Scores {
    pub fn of(scores: impl IntoIterator<Item = u64>) -> Self {
        Self(scores.into_iter().collect())
    }
}

impl Document for Scores {
    const MAX_BYTES: u64 = 1 << 20;

    fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        if bytes.starts_with(b"v2") {
            return Err(DecodeError::Newer("version 2".into()));
        }
        let text = String::from_utf8_lossy(bytes);
        let body = text.strip_prefix("v1").and_then(|rest| rest.strip_suffix('.'));
        body.and_then(|body| body.split_whitespace().map(|word| word.parse().ok()).collect())
            .map(Self)
            .ok_or_else(|| DecodeError::Damaged("no list of scores".into()))
    }

    fn encode(&self, _: Option<&[u8]>) -> Vec<u8> {
        let body: String = self.0.iter().map(|score| format!(" {score}")).collect();
        format!("v1{body}.").into()
    }

    fn merge(&mut self, stored: Self) {
        self.0.extend(stored.0);
    }
}

pub fn troubles(storage: &Storage) -> Vec<Trouble> {
    std::iter::from_fn(|| storage.message()).map(|message| message.trouble).collect()
}

/// Saves as one sitting of a game would, and returns what the player is told.
pub fn save(path: &Path, scores: impl IntoIterator<Item = u64>) -> Vec<Trouble> {
    let storage = Storage::new();
    storage.file(path, Scores::default()).save(&Scores::of(scores));
    troubles(&storage)
}

pub fn load(path: &Path) -> (Option<Scores>, Vec<Trouble>) {
    let storage = Storage::new();
    (storage.load(path), troubles(&storage))
}
