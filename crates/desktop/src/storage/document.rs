//! Loading and saving one file, under its lock. Bytes that this version cannot decode are never
//! lost: a damaged file is copied aside before it is replaced, and a newer one is not touched.

use std::io;
use std::path::Path;

use super::disk;
use super::message::{Reporter, Trouble};

/// The suffix of a file's last good copy.
const SPARE: &str = "bak";

/// Why bytes are no [`Document`]. The text completes a message to the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// They are wrong; the text says where and how.
    Damaged(String),
    /// They are in a later version of the format.
    Newer(String),
}

/// A value that is stored as one whole file. The format, with its version and checksum, is the
/// implementor's.
pub trait Document: Clone + Send + 'static {
    /// A longer file counts as damaged, and is not read to its end.
    const MAX_BYTES: u64;

    /// Reads a whole file.
    fn decode(bytes: &[u8]) -> Result<Self, DecodeError>;

    /// Writes a whole file. `stored` is the good file that it replaces, for a format that keeps
    /// people's comments.
    fn encode(&self, stored: Option<&[u8]>) -> Vec<u8>;

    /// Takes in what is stored, just before it is replaced: another copy of the game may have
    /// added to it. The same entries come again at each save and must not count twice.
    /// By default the last to save wins.
    fn merge(&mut self, _stored: Self) {}
}

/// A file that decodes.
struct Good<T> {
    value: T,
    bytes: Vec<u8>,
}

enum Found<T> {
    Nothing,
    Good(Good<T>),
    Damaged(String),
}

/// A file that must be left as it is, and why.
type Untouchable = (Trouble, String);

fn inspect<T: Document>(path: &Path) -> Result<Found<T>, Untouchable> {
    let bytes = disk::read(path, T::MAX_BYTES.saturating_add(1))
        .map_err(|error| (Trouble::NotRead, error.to_string()))?;
    let Some(bytes) = bytes else { return Ok(Found::Nothing) };
    let too_long = bytes.len() as u64 > T::MAX_BYTES;
    match T::decode(&bytes) {
        // A later version may have raised the limit, so its header is heard first.
        Err(DecodeError::Newer(cause)) => Err((Trouble::Newer, cause)),
        _ if too_long => Ok(Found::Damaged(format!("it is over {} bytes long", T::MAX_BYTES))),
        Err(DecodeError::Damaged(cause)) => Ok(Found::Damaged(cause)),
        Ok(value) => Ok(Found::Good(Good { value, bytes })),
    }
}

/// What is stored, and whether the file may now be replaced.
struct Stored<T> {
    good: Option<Good<T>>,
    replaceable: bool,
}

/// Reads the file or, if that is damaged, its spare. Repairs it only if `locked`.
fn recover<T: Document>(path: &Path, locked: bool, reporter: &Reporter) -> Stored<T> {
    let untouchable = |(trouble, cause): Untouchable| {
        reporter.report(trouble, path, cause);
        Stored { good: None, replaceable: false }
    };
    let mut cause = match inspect(path) {
        Ok(Found::Nothing) => return Stored { good: None, replaceable: true },
        Ok(Found::Good(good)) => return Stored { good: Some(good), replaceable: true },
        Ok(Found::Damaged(cause)) => cause,
        Err(reason) => return untouchable(reason),
    };
    let good = match inspect(&disk::beside(path, SPARE)) {
        Ok(Found::Good(good)) => Some(good),
        Ok(Found::Nothing | Found::Damaged(_)) => None,
        Err(reason) => return untouchable(reason),
    };
    let mut replaceable = false;
    if locked {
        match repair(path, good.as_ref()) {
            Ok(note) => (cause, replaceable) = (format!("{cause}; {note}"), true),
            Err(error) => reporter.report(Trouble::NotSaved, path, error),
        }
    }
    let trouble = if good.is_some() { Trouble::Restored } else { Trouble::Damaged };
    reporter.report(trouble, path, cause);
    Stored { good, replaceable }
}

/// Sets the damaged file aside and says where. The file is never missing while it has a good
/// spare, since a missing file means that the player wants a fresh start.
fn repair<T>(path: &Path, good: Option<&Good<T>>) -> io::Result<String> {
    let kept = disk::set_aside(path)?;
    let spare = disk::beside(path, SPARE);
    if let Some(good) = good {
        disk::replace(path, &good.bytes)?;
    } else {
        if spare.exists() {
            disk::set_aside(&spare)?;
        }
        remove_with_spare(path)?;
    }
    Ok(format!("it is kept as {}", kept.file_name().unwrap_or_default().display()))
}

fn remove_with_spare(path: &Path) -> io::Result<()> {
    disk::remove(&disk::beside(path, SPARE))?;
    disk::remove(path)
}

pub(super) fn load<T: Document>(path: &Path, reporter: &Reporter) -> Option<T> {
    if !path.exists() {
        return None;
    }
    // A read-only disk gives no lock, and needs none.
    let lock = disk::lock(path);
    let good = recover::<T>(path, lock.is_ok(), reporter).good?;
    // An edit by hand becomes the last good copy. Failing that, the older one still serves.
    let spare = disk::beside(path, SPARE);
    let spare_bytes = disk::read(&spare, T::MAX_BYTES).ok().flatten();
    if lock.is_ok() && spare_bytes.as_ref() != Some(&good.bytes) {
        let _ = disk::replace(&spare, &good.bytes);
    }
    Some(good.value)
}

pub(crate) fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

/// The file's bytes, unjudged. If a power cut left it empty or all zeroes, those of its spare.
pub(crate) fn read_unless_blank(path: &Path, limit_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    match disk::read(path, limit_bytes)? {
        Some(bytes) if is_blank(&bytes) => {
            Ok(disk::read(&disk::beside(path, SPARE), limit_bytes)?.filter(|it| !is_blank(it)))
        }
        stored => Ok(stored),
    }
}

/// Merges `value` with what is stored and writes it, or with `None` removes the file.
/// False if the file had to be left as it is.
pub(super) fn store<T: Document>(
    path: &Path,
    value: Option<T>,
    reporter: &Reporter,
) -> io::Result<bool> {
    let _lock = disk::lock(path)?;
    let Stored { good, replaceable: true } = recover::<T>(path, true, reporter) else {
        return Ok(false);
    };
    let Some(mut value) = value else { return remove_with_spare(path).map(|()| true) };
    let stored_bytes = good.map(|good| {
        value.merge(good.value);
        good.bytes
    });
    let bytes = value.encode(stored_bytes.as_deref());
    if bytes.len() as u64 > T::MAX_BYTES {
        return Err(io::Error::other(format!("it would be over {} bytes long", T::MAX_BYTES)));
    }
    if stored_bytes.as_ref() == Some(&bytes) {
        return Ok(true);
    }
    disk::replace(path, &bytes)?;
    disk::replace(&disk::beside(path, SPARE), &bytes).map(|()| true)
}
