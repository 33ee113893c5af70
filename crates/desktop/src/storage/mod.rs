//! Files that survive a kill, a full disk and a second copy of the game.
//!
//! The frame only hands values over; threads of their own do the writing, and dropping a handle
//! waits for them. Nothing here fails: trouble becomes a [`Message`] and the game goes on.
//!
//! ```
//! use hadal_desktop::storage::{DecodeError, Document, Storage};
//!
//! #[derive(Clone, Default)]
//! struct Best(u64);
//!
//! impl Document for Best {
//!     const MAX_BYTES: u64 = 8;
//!
//!     fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
//!         let bytes = bytes.try_into().map_err(|_| DecodeError::Damaged("too short".into()))?;
//!         Ok(Self(u64::from_le_bytes(bytes)))
//!     }
//!
//!     fn encode(&self, _stored: Option<&[u8]>) -> Vec<u8> {
//!         self.0.to_le_bytes().into()
//!     }
//!
//!     fn merge(&mut self, stored: Self) {
//!         self.0 = self.0.max(stored.0);
//!     }
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("best");
//! let storage = Storage::new();
//! let file = storage.file(&path, Best::default());
//! file.save(&Best(700));
//! file.flush();
//! assert_eq!(storage.load::<Best>(&path).map(|best| best.0), Some(700));
//! # Ok::<(), std::io::Error>(())
//! ```

mod disk;
mod document;
mod file;
mod folders;
mod job;
mod message;
mod stream;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

pub use disk::create_numbered;
#[doc(hidden)]
pub use disk::lock;
pub use document::{DecodeError, Document};
pub(crate) use document::{is_blank, read_unless_blank};
pub use file::StoredFile;
pub use folders::Folders;
pub use job::Job;
pub use message::{Message, Trouble};
pub use stream::{STREAM_BUFFER_BYTES, Stream};

use message::Reporter;

/// Makes the handles that write, and collects their messages. Make the handles at start-up.
pub struct Storage {
    reporter: Reporter,
    messages: Receiver<Message>,
}

impl Default for Storage {
    fn default() -> Self {
        Self::new()
    }
}

impl Storage {
    /// Storage with no messages yet.
    pub fn new() -> Self {
        let (sender, messages) = channel();
        Self { reporter: Reporter::new(sender), messages }
    }

    /// Reads a file now, repairing it from its last good copy if need be.
    /// `None` if there is nothing usable; a message tells why, unless the file is simply not there.
    pub fn load<T: Document>(&self, path: &Path) -> Option<T> {
        document::load(path, &self.reporter)
    }

    /// Saves `value` now, on this thread, or with `None` removes the file.
    #[doc(hidden)]
    pub fn store<T: Document>(&self, path: &Path, value: Option<T>) -> io::Result<()> {
        document::store(path, value, &self.reporter).map(drop)
    }

    /// A handle that saves to `path`. `buffer` is where values wait; it is never saved by itself.
    pub fn file<T: Document>(&self, path: &Path, buffer: T) -> StoredFile<T> {
        StoredFile::new(path.to_owned(), buffer, self.reporter.clone())
    }

    /// A handle that writes one growing file after another in `folder`.
    pub fn stream(&self, folder: &Path) -> Stream {
        Stream::new(folder.to_owned(), self.reporter.clone())
    }

    /// Any other work to be done off the frame, such as encoding a screenshot. If it fails, the
    /// message names `path`.
    pub fn job<T: Clone + Send + 'static>(
        &self,
        path: &Path,
        buffer: T,
        mut work: impl FnMut(T) -> io::Result<()> + Send + 'static,
    ) -> Job<T> {
        let (path, reporter): (PathBuf, _) = (path.into(), self.reporter.clone());
        Job::spawn(
            buffer,
            |waiting| waiting.clone(),
            move |value| {
                if let Err(error) = work(value) {
                    reporter.report(Trouble::NotSaved, &path, error);
                }
            },
        )
    }

    /// The oldest message not yet taken. Asking allocates nothing.
    pub fn message(&self) -> Option<Message> {
        self.messages.try_recv().ok()
    }
}
