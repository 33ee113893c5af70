//! The card as a file. Renaming does not replace a file here, so a save takes three names in turn:
//! `card.tmp` until it is whole and synced, `card.new` while the old card goes, then `card.bin`.
//! A loss of power at any moment leaves the old card or the new one.

use heapless::{CString, String, format};
use vitasdk_sys as sce;

use crate::checked;

const MAX_PATH_BYTES: usize = 96;
/// `SCE_ERROR_ERRNO_ENOENT`.
const NO_SUCH_FILE: i32 = 0x8001_0002_u32.cast_signed();

type Path = CString<MAX_PATH_BYTES>;

pub struct SaveFile {
    folder: Path,
    card: Path,
    new_card: Path,
    draft: Path,
    /// What to tell the player if [`SaveFile::write`] fails.
    pub failure: String<MAX_PATH_BYTES>,
}

/// The system could not say what a file holds.
pub struct Unreadable;

impl SaveFile {
    /// In `ux0:data/FOLDER`. `None` if that is too long.
    pub fn within(folder: &str) -> Option<Self> {
        let path = |file: &str| {
            let text = format!(MAX_PATH_BYTES; "ux0:data/{folder}{file}\0").ok()?;
            Path::from_bytes_with_nul(text.as_bytes()).ok()
        };
        Some(Self {
            folder: path("")?,
            card: path("/card.bin")?,
            new_card: path("/card.new")?,
            draft: path("/card.tmp")?,
            failure: format!("Could not save to ux0:data/{folder}").ok()?,
        })
    }

    /// Fills `bytes`, which are zeroes, with the card if there is one.
    pub fn read(&self, bytes: &mut [u8]) -> Result<(), Unreadable> {
        if read(&self.card, bytes)?.is_none()
            && read(&self.new_card, bytes)?.is_some_and(|len_bytes| len_bytes < bytes.len())
        {
            // Release 0.1.0 wrote straight to this name, so this is a first save that was cut short.
            bytes.fill(0);
            remove(&self.new_card);
        }
        Ok(())
    }

    pub fn write(&self, bytes: &[u8]) -> Option<()> {
        let Self { folder, card, new_card, draft, .. } = self;
        // SAFETY: the path ends with a zero.
        unsafe { sce::sceIoMkdir(folder.as_ptr().cast(), 0o777) };
        write_and_sync(draft, bytes)?;
        // One that was left behind is the only card, unless `card.bin` is there.
        match read(card, &mut []).ok()? {
            Some(_) => remove(new_card),
            None => _ = rename(new_card, card),
        }
        rename(draft, new_card)?;
        remove(card);
        rename(new_card, card)
    }
}

fn open(path: &Path, flags: u32) -> i32 {
    // SAFETY: the path ends with a zero.
    unsafe { sce::sceIoOpen(path.as_ptr().cast(), flags as _, 0o666) }
}

/// How much of `bytes` the file fills, or `None` if it is not there.
fn read(path: &Path, bytes: &mut [u8]) -> Result<Option<usize>, Unreadable> {
    let file = match open(path, sce::SCE_O_RDONLY) {
        NO_SUCH_FILE => return Ok(None),
        result => checked(result).ok_or(Unreadable)?,
    };
    // SAFETY: the file is open, and the pointer and the length are those of a slice.
    let len_bytes = unsafe {
        let len_bytes = match bytes.len() {
            0 => 0,
            room => sce::sceIoRead(file, bytes.as_mut_ptr().cast(), room as u32),
        };
        sce::sceIoClose(file);
        len_bytes
    };
    usize::try_from(len_bytes).map(Some).map_err(|_| Unreadable)
}

fn write_and_sync(path: &Path, bytes: &[u8]) -> Option<()> {
    let file = checked(open(path, sce::SCE_O_WRONLY | sce::SCE_O_CREAT | sce::SCE_O_TRUNC))?;
    // SAFETY: the file is open, and the pointer and the length are those of a slice.
    let (written, synced, closed) = unsafe {
        let written = sce::sceIoWrite(file, bytes.as_ptr().cast(), bytes.len() as u32);
        (written, sce::sceIoSyncByFd(file, 0), sce::sceIoClose(file))
    };
    (written as usize == bytes.len() && synced >= 0 && closed >= 0).then_some(())
}

/// If this fails, so does the renaming that needs the name.
fn remove(path: &Path) {
    // SAFETY: the path ends with a zero.
    unsafe { sce::sceIoRemove(path.as_ptr().cast()) };
}

fn rename(from: &Path, to: &Path) -> Option<()> {
    // SAFETY: the paths end with a zero.
    checked(unsafe { sce::sceIoRename(from.as_ptr().cast(), to.as_ptr().cast()) }).map(drop)
}
