//! What the module imports from `page/game.js`: a clock, the bytes that the page offers, and files.

use core::fmt::{Display, Write};

use hadal_engine::files::{Files, MAX_NAME_BYTES, Unread};
use hadal_engine::profile::Clock;

/// From a function that fills a buffer, in place of the length. It has then written nothing.
const TOO_LARGE: isize = -2;

// Each touches only the bytes that it is given, and only until it returns.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn now_us() -> u32;
    fn copy_offer(into: *mut u8, capacity: usize) -> isize;
    fn refuse(cause: *const u8, cause_len: usize);
    fn file_name(index: usize, into: *mut u8, capacity: usize) -> isize;
    fn read_file(name: *const u8, name_len: usize, into: *mut u8, capacity: usize) -> isize;
    fn write_file(name: *const u8, name_len: usize, bytes: *const u8, len: usize);
    fn append_file(name: *const u8, name_len: usize, bytes: *const u8, len: usize);
    fn remove_file(name: *const u8, name_len: usize);
    safe fn take_outside_change() -> u32;
}

pub const CLOCK: Clock = Clock { now: || now_us(), ticks_per_second: 1_000_000 };

/// Puts the bytes that came with the page's call at the start of `into`. `None` if they do not fit.
pub fn offer(into: &mut [u8]) -> Option<&[u8]> {
    // SAFETY: the pointer and the length are those of a slice.
    let len = unsafe { copy_offer(into.as_mut_ptr(), into.len()) };
    into.get(..usize::try_from(len).ok()?)
}

/// Tells the page why its call is about to fail.
pub fn explain(cause: impl Display) {
    let mut text = heapless::String::<256>::new();
    let _ = write!(text, "{cause}");
    // SAFETY: the pointer and the length are those of a slice.
    unsafe { refuse(text.as_ptr(), text.len()) }
}

/// The files in the browser's storage.
pub struct Folder;

impl Files for Folder {
    fn list(&mut self, each: &mut dyn FnMut(&str)) {
        let mut buffer = [0; MAX_NAME_BYTES];
        for index in 0.. {
            // SAFETY: the pointer and the length are those of an array.
            let len = unsafe { file_name(index, buffer.as_mut_ptr(), buffer.len()) };
            match usize::try_from(len).ok().and_then(|len| buffer.get(..len)) {
                Some(name) => each(str::from_utf8(name).unwrap_or_default()),
                None if len == TOO_LARGE => {}
                None => return,
            }
        }
    }

    fn read(&mut self, name: &str, into: &mut [u8]) -> Result<usize, Unread> {
        // SAFETY: the pointers and the lengths are those of slices.
        match unsafe { read_file(name.as_ptr(), name.len(), into.as_mut_ptr(), into.len()) } {
            TOO_LARGE => Err(Unread::TooLarge),
            len => len.try_into().map_err(|_| Unread::Missing),
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) {
        // SAFETY: the pointers and the lengths are those of slices.
        unsafe { write_file(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }
    }

    fn append(&mut self, name: &str, bytes: &[u8]) {
        // SAFETY: the pointers and the lengths are those of slices.
        unsafe { append_file(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }
    }

    fn remove(&mut self, name: &str) {
        // SAFETY: the pointer and the length are those of a slice.
        unsafe { remove_file(name.as_ptr(), name.len()) }
    }

    fn take_outside_change(&mut self) -> bool {
        take_outside_change() != 0
    }
}
