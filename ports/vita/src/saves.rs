//! The card as a file. A new one is written whole before the old one goes, so a loss of power at
//! any moment leaves one of them.

use heapless::{CString, String, format};
use vitasdk_sys as sce;

use crate::checked;

const MAX_PATH_BYTES: usize = 96;

type Path = CString<MAX_PATH_BYTES>;

pub struct SaveFile {
    folder: Path,
    card: Path,
    new_card: Path,
    /// What to tell the player if [`SaveFile::write`] fails.
    pub failure: String<MAX_PATH_BYTES>,
}

fn open(path: &Path, flags: u32) -> Option<sce::SceUID> {
    // SAFETY: the path ends with a zero.
    checked(unsafe { sce::sceIoOpen(path.as_ptr().cast(), flags as _, 0o666) })
}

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
            failure: format!("Could not save to ux0:data/{folder}").ok()?,
        })
    }

    /// Leaves `bytes` as they are if there is no file.
    pub fn read(&self, bytes: &mut [u8]) {
        let paths = [&self.card, &self.new_card];
        if let Some(file) = paths.into_iter().find_map(|path| open(path, sce::SCE_O_RDONLY)) {
            // SAFETY: the pointer and the length are those of a slice.
            unsafe {
                sce::sceIoRead(file, bytes.as_mut_ptr().cast(), bytes.len() as u32);
                sce::sceIoClose(file);
            }
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Option<()> {
        let Self { folder, card, new_card, .. } = self;
        // SAFETY: the paths end with a zero, and the pointer and the length are those of a slice.
        unsafe {
            sce::sceIoMkdir(folder.as_ptr().cast(), 0o777);
            let file = open(new_card, sce::SCE_O_WRONLY | sce::SCE_O_CREAT | sce::SCE_O_TRUNC)?;
            let written = sce::sceIoWrite(file, bytes.as_ptr().cast(), bytes.len() as u32);
            checked(sce::sceIoClose(file)).filter(|_| written as usize == bytes.len())?;
            // Renaming does not replace a file.
            sce::sceIoRemove(card.as_ptr().cast());
            checked(sce::sceIoRename(new_card.as_ptr().cast(), card.as_ptr().cast())).map(drop)
        }
    }
}
