//! What the player is told when a file is in trouble. Each thing is told once.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};

/// The kinds of [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trouble {
    /// The file was damaged, and its last good copy is used.
    Restored,
    /// The file was damaged, and there is no good copy.
    Damaged,
    /// The file is from a newer version, and is left alone.
    Newer,
    /// The file could not be read, and is left alone.
    NotRead,
    /// Something could not be written.
    NotSaved,
}

/// One line for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// What happened.
    pub trouble: Trouble,
    /// The file that it happened to.
    pub path: PathBuf,
    /// Why, in the words of the decoder or the system.
    pub cause: String,
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.trouble {
            Trouble::Restored => "is damaged, so its last good copy is used",
            Trouble::Damaged => "is damaged, and there is no good copy",
            Trouble::Newer => "is from a newer version, so it is neither used nor changed",
            Trouble::NotRead => "cannot be read, so it is neither used nor changed",
            Trouble::NotSaved => "cannot be saved",
        };
        write!(out, "{} {what}: {}", self.path.display(), self.cause)
    }
}

#[derive(Clone)]
pub(super) struct Reporter {
    sender: Sender<Message>,
    told: Arc<Mutex<Vec<Message>>>,
}

impl Reporter {
    pub(super) fn new(sender: Sender<Message>) -> Self {
        Self { sender, told: Arc::default() }
    }

    pub(super) fn report(&self, trouble: Trouble, path: &Path, cause: impl ToString) {
        let message = Message { trouble, path: path.into(), cause: cause.to_string() };
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        if !told.contains(&message) {
            told.push(message.clone());
            // It fails only when the `Storage` is gone, and with it anyone to tell.
            let _ = self.sender.send(message);
        }
    }
}
