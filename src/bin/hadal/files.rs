//! The files that a command line names. Reading has a bound, and each output is tried while the
//! arguments are parsed, so a bad path is refused before any work and before any file is replaced.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};

/// A file's bytes up to one past `max_bytes`, which is enough to tell that it is too large.
pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn create(path: &Path) -> anyhow::Result<BufWriter<File>> {
    Ok(BufWriter::new(File::create(path).with_context(|| cannot_write(path))?))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Parses the path of a file to write.
pub fn output() -> impl TypedValueParser<Value = PathBuf> {
    tried(try_file)
}

/// Parses the path of a folder to write a report in, which need not exist yet.
pub fn report_folder() -> impl TypedValueParser<Value = PathBuf> {
    tried(|folder| {
        let missing = folder.ancestors().take_while(|it| *it != Path::new("") && !it.exists());
        match missing.last() {
            Some(first) => fs::create_dir(first).and_then(|()| fs::remove_dir(first)),
            None => try_file(&folder.join("report.html")),
        }
    })
}

fn tried(attempt: fn(&Path) -> io::Result<()>) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match attempt(&path) {
        Ok(()) => Ok(path),
        Err(error) => Err(format!("{}: {error}", cannot_write(&path))),
    })
}

/// Leaves everything as it was.
fn try_file(path: &Path) -> io::Result<()> {
    if path.is_file() || path.is_dir() {
        File::options().write(true).open(path).map(drop)
    } else if path.exists() || path.is_symlink() {
        // Opening a pipe and closing it again would send its reader away.
        Ok(())
    } else {
        File::create_new(path).map(drop).and_then(|()| fs::remove_file(path))
    }
}
