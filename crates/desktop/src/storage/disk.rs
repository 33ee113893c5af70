//! The steps that touch the disk. A kill between any two system calls leaves each file either
//! wholly as it was or wholly new.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

/// A copy of the game that is stopped while it holds a lock must not hang this one.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const LOCK_RETRY: Duration = Duration::from_millis(1);

/// `path` with `.suffix` added to its whole name.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_added_extension(suffix)
}

/// Where symbolic links lead from `path`, even if no file is there yet.
fn behind_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MAX_LINKS).last().unwrap_or_else(|| path.into())
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Keeps other copies of the game from `path` until the result is dropped or the process ends.
/// The lock is on a file of its own, since `path` itself is replaced at each save.
pub fn lock(path: &Path) -> io::Result<File> {
    create_folder_of(path)?;
    // Copies that know the file by different names must still take turns.
    let path = &behind_links(path);
    let file =
        File::options().create(true).truncate(false).write(true).open(beside(path, "lock"))?;
    let deadline = Instant::now() + LOCK_PATIENCE;
    // Any other error means a file system without locks, where saving still beats not saving.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if Instant::now() > deadline {
            return Err(io::Error::new(ErrorKind::TimedOut, "another program keeps it locked"));
        }
        thread::sleep(LOCK_RETRY);
    }
    Ok(file)
}

/// At most `limit_bytes` of a file, or `None` if it is not there.
pub(super) fn read(path: &Path, limit_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit_bytes).read_to_end(&mut bytes)) {
        Ok(_) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Replaces a file in one step. The caller holds its lock.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, not over it.
    let path = &behind_links(path);
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is marked read-only"));
    }
    let draft = beside(path, "new");
    File::create(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))?;
    // Makes the new name outlast a power cut, on the systems that let a folder be opened.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    Ok(())
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Copies a damaged file to a name that nothing will write to again, and returns that name.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let (mut copy, name) = create_numbered(&beside(path, "damaged"))?;
    File::open(path)
        .and_then(|mut file| io::copy(&mut file, &mut copy))
        .and_then(|_| copy.sync_all())
        .inspect_err(|_| drop(fs::remove_file(&name)))?;
    Ok(name)
}

/// Creates a file and its folder without overwriting anything: if `shot.png` is taken, it tries
/// `shot-2.png`, and so on. Returns the file and the path that it got.
pub fn create_numbered(path: &Path) -> io::Result<(File, PathBuf)> {
    create_folder_of(path)?;
    let mut candidate = path.to_owned();
    for number in 2..u32::MAX {
        match File::create_new(&candidate) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return Ok((created?, candidate)),
        }
        let mut stem = OsString::from(path.file_stem().unwrap_or_default());
        stem.push(format!("-{number}"));
        candidate =
            path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default());
    }
    Err(ErrorKind::AlreadyExists.into())
}
