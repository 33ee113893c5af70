//! The card as a file. A new one is written whole before the old one goes, so a loss of power at
//! any moment leaves one of them.

use core::ffi::CStr;

use vitasdk_sys as sce;

use crate::checked;

const FOLDER: &CStr = c"ux0:data/hadal";
const CARD: &CStr = c"ux0:data/hadal/card.bin";
const NEW_CARD: &CStr = c"ux0:data/hadal/card.new";

fn open(path: &CStr, flags: u32) -> Option<sce::SceUID> {
    // SAFETY: the path ends with a zero.
    checked(unsafe { sce::sceIoOpen(path.as_ptr().cast(), flags as _, 0o666) })
}

/// Leaves `bytes` as they are if there is no file.
pub fn read(bytes: &mut [u8]) {
    if let Some(file) = [CARD, NEW_CARD].into_iter().find_map(|it| open(it, sce::SCE_O_RDONLY)) {
        // SAFETY: the pointer and the length are those of a slice.
        unsafe {
            sce::sceIoRead(file, bytes.as_mut_ptr().cast(), bytes.len() as u32);
            sce::sceIoClose(file);
        }
    }
}

pub fn write(bytes: &[u8]) -> Option<()> {
    // SAFETY: the paths end with a zero, and the pointer and the length are those of a slice.
    unsafe {
        sce::sceIoMkdir(FOLDER.as_ptr().cast(), 0o777);
        let file = open(NEW_CARD, sce::SCE_O_WRONLY | sce::SCE_O_CREAT | sce::SCE_O_TRUNC)?;
        let written = sce::sceIoWrite(file, bytes.as_ptr().cast(), bytes.len() as u32);
        checked(sce::sceIoClose(file)).filter(|_| written as usize == bytes.len())?;
        // Renaming does not replace a file.
        sce::sceIoRemove(CARD.as_ptr().cast());
        checked(sce::sceIoRename(NEW_CARD.as_ptr().cast(), CARD.as_ptr().cast())).map(drop)
    }
}
