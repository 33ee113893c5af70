//! The promises on disk: a frozen folder for each release, and a list of what was promised since.
//! Nothing here changes or removes a line.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh64::xxh64;

/// A release's Rust items.
const ITEMS: &str = "items.txt";
/// A release's commands and output fields, which `tests/cli/interface.rs` holds the program to.
const PROGRAM_LISTS: [&str; 2] = ["commands.txt", "fields.txt"];
/// The Rust items that `--update` has added.
const ADDED: &str = "added.txt";

pub struct Release {
    pub version: &'static str,
    /// Of the files in its folder.
    pub checksum: u64,
}

pub struct Promise {
    /// The release or the file that makes it.
    pub source: &'static str,
    pub line: String,
}

pub struct Records<'a> {
    pub folder: PathBuf,
    pub releases: &'a [Release],
}

impl Records<'_> {
    /// Fails if a release's record is not as it was written.
    pub fn promises(&self) -> Result<Vec<Promise>> {
        let mut lists = Vec::new();
        for &Release { version, checksum } in self.releases {
            let folder = self.folder.join(version);
            let is_intact = checksum_of(&folder)? == checksum;
            ensure!(is_intact, "{} is frozen, but has been edited", folder.display());
            lists.push((version, read(&folder.join(ITEMS))?));
        }
        lists.push((ADDED, read(&self.folder.join(ADDED))?));
        let promises = lists.iter().flat_map(|(source, list)| {
            list.lines().map(|line| Promise { source, line: line.into() })
        });
        Ok(promises.collect())
    }

    pub fn add(&self, lines: &[&str]) -> Result<()> {
        let mut file = OpenOptions::new().append(true).open(self.folder.join(ADDED))?;
        Ok(file.write_all(text(lines).as_bytes())?)
    }

    /// Writes a new release's folder, with the program's lists from `lists`, and gives its checksum.
    pub fn freeze(&self, version: &str, items: &[&str], lists: &Path) -> Result<u64> {
        let folder = self.folder.join(version);
        ensure!(!folder.exists(), "{version} has a record already, and it is frozen");
        fs::create_dir(&folder)?;
        fs::write(folder.join(ITEMS), text(items))?;
        for name in PROGRAM_LISTS {
            fs::write(folder.join(name), read(&lists.join(name))?)?;
        }
        checksum_of(&folder)
    }
}

fn text(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// Without the carriage returns that git may add.
fn read(path: &Path) -> Result<String> {
    Ok(fs::read_to_string(path).with_context(|| path.display().to_string())?.replace('\r', ""))
}

fn checksum_of(folder: &Path) -> Result<u64> {
    let mut names = [ITEMS].into_iter().chain(PROGRAM_LISTS);
    names.try_fold(0, |seed, name| Ok(xxh64(read(&folder.join(name))?.as_bytes(), seed)))
}
