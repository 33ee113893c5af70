//! `ux0:data/` as the working folder. As on the console, renaming never replaces a file.

use core::ffi::{CStr, c_char, c_int};
use core::sync::atomic::{AtomicBool, Ordering::SeqCst};

use hadal_shell::card::{best_score, records_on};
use vitasdk_sys as sce;

/// A card with a score on it was put in place.
pub static WAS_SAVED: AtomicBool = AtomicBool::new(false);
/// A card with a score on it was read.
pub static WAS_READ: AtomicBool = AtomicBool::new(false);
static WAS_WRITTEN: AtomicBool = AtomicBool::new(false);

/// `path` must end with a zero.
unsafe fn local(path: *const c_char) -> *const c_char {
    // SAFETY: the caller's promise.
    let path = unsafe { CStr::from_ptr(path) }.to_bytes_with_nul();
    path.strip_prefix(b"ux0:data/").expect("saves go under ux0:data/").as_ptr().cast()
}

/// There must be `count` bytes, unless that is negative.
unsafe fn holds_score(bytes: *const u8, count: isize) -> bool {
    // SAFETY: the caller's promise.
    let bytes = unsafe { core::slice::from_raw_parts(bytes, count.max(0) as usize) };
    records_on(bytes).is_some_and(|records| best_score(&records) > 0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceIoOpen(path: *const c_char, flags: u32, mode: u32) -> c_int {
    let flags = match flags {
        sce::SCE_O_RDONLY => libc::O_RDONLY,
        _ => {
            assert_eq!(flags, sce::SCE_O_WRONLY | sce::SCE_O_CREAT | sce::SCE_O_TRUNC);
            libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC
        }
    };
    // SAFETY: the caller gives a path.
    unsafe { libc::open(local(path), flags, mode) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceIoRead(file: c_int, bytes: *mut u8, size: usize) -> isize {
    // SAFETY: the caller gives `size` bytes.
    unsafe {
        let count = libc::read(file, bytes.cast(), size);
        WAS_READ.store(holds_score(bytes, count), SeqCst);
        count
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceIoWrite(file: c_int, bytes: *const u8, size: usize) -> isize {
    // SAFETY: the caller gives `size` bytes.
    unsafe {
        let count = libc::write(file, bytes.cast(), size);
        WAS_WRITTEN.store(holds_score(bytes, count), SeqCst);
        count
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceIoClose(file: c_int) -> c_int {
    // SAFETY: the caller gives a file of its own.
    unsafe { libc::close(file) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceIoMkdir(path: *const c_char, mode: u32) -> c_int {
    // SAFETY: the caller gives a path.
    unsafe { libc::mkdir(local(path), mode) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceIoRemove(path: *const c_char) -> c_int {
    // SAFETY: the caller gives a path.
    unsafe { libc::unlink(local(path)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceIoRename(from: *const c_char, to: *const c_char) -> c_int {
    // SAFETY: the caller gives two paths.
    let renamed = unsafe {
        libc::access(local(to), libc::F_OK) != 0 && libc::rename(local(from), local(to)) == 0
    };
    WAS_SAVED.store(renamed && WAS_WRITTEN.load(SeqCst), SeqCst);
    if renamed { 0 } else { -1 }
}
