//! A file that a loss of power leaves old or new, never in between. Renaming does not replace a
//! file here, so new contents take three names in turn: `draft` until they are whole and synced,
//! `ready` while the old file goes, then `path`.

use core::fmt::Display;

use crate::disk::{File, Path};
use crate::system::Error;

/// Ends the `ready` name of [`AtomicFile::new`]. No name of a game's has this character.
pub const READY_ENDING: &str = "~new";

#[derive(Clone)]
pub struct AtomicFile {
    pub path: Path,
    pub ready: Path,
    draft: Path,
}

impl AtomicFile {
    pub fn new(folder: &Path, name: impl Display) -> Self {
        let with = |ending| folder.join(format_args!("{name}{ending}"));
        Self { path: with(""), ready: with(READY_ENDING), draft: with("~tmp") }
    }

    /// The game's save.
    pub fn card(folder: &Path) -> Self {
        let [path, ready, draft] = ["card.bin", "card.new", "card.tmp"].map(|it| folder.join(it));
        Self { path, ready, draft }
    }

    /// For reading. `None` if it is not there.
    pub fn open(&self) -> Result<Option<File>, Error> {
        File::open(&self.path)?.map_or_else(|| File::open(&self.ready), |file| Ok(Some(file)))
    }

    pub fn replace(&self, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<(), Error> {
        let filled = fill(&mut File::create(&self.draft)?);
        if let Err(error) = filled {
            // It would only take room, which is the likeliest thing to be lacking.
            return self.draft.remove().and(Err(error));
        }
        self.recover()?;
        self.draft.rename(&self.ready)?;
        self.path.remove()?;
        self.ready.rename(&self.path)
    }

    pub fn append(&self, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<(), Error> {
        self.recover()?;
        fill(&mut File::append(&self.path)?)
    }

    pub fn remove(&self) -> Result<(), Error> {
        [&self.draft, &self.ready, &self.path].into_iter().try_for_each(Path::remove)
    }

    /// Frees the `ready` name, and keeps what [`Self::open`] gives.
    fn recover(&self) -> Result<(), Error> {
        match self.ready.is_file()? {
            true if self.path.is_file()? => self.ready.remove(),
            true => self.ready.rename(&self.path),
            false => Ok(()),
        }
    }
}
