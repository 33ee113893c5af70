//! Stands in for the Vita's system calls, and panics when one is used against its rules.
//! A scripted player starts a run and loses it. Files go in the working folder, and one frame goes
//! to standard output as PPM. If a card is already there, the run ends once it has been read.

#![no_std]
#![no_main]

mod display;
mod files;
mod player;
mod sound;
mod stack;

use core::ffi::c_void;
use core::sync::atomic::{AtomicU32, Ordering::SeqCst};

/// The time, in frames of the screen.
static VBLANKS: AtomicU32 = AtomicU32::new(0);
const MAX_VBLANKS: u32 = 20_000;

#[unsafe(no_mangle)]
extern "C" fn main() -> libc::c_int {
    extern "C" fn start(nothing: *mut c_void) -> *mut c_void {
        panic!("the port ended early: {:?}", stack::MAIN.mark_top(|_| hadal_vita::run(), nothing))
    }
    stack::MAIN.spawn(start, core::ptr::null_mut());
    loop {
        // SAFETY: it only sleeps.
        unsafe { libc::pause() };
    }
}

#[unsafe(no_mangle)]
extern "C" fn sceKernelGetProcessTimeLow() -> u32 {
    VBLANKS.load(SeqCst) * 16_683
}

#[unsafe(no_mangle)]
extern "C" fn sceDisplayWaitVblankStart() -> libc::c_int {
    let now = VBLANKS.fetch_add(1, SeqCst) + 1;
    assert!(now < MAX_VBLANKS, "no score was saved");
    display::flip(now);
    sound::catch_up();
    if files::WAS_SAVED.load(SeqCst) {
        sound::expect_music();
        stack::MAIN.report();
        stack::SOUND.report();
    }
    if files::WAS_SAVED.load(SeqCst) || files::WAS_READ.load(SeqCst) {
        // SAFETY: it ends the process.
        unsafe { libc::_exit(0) }
    }
    0
}
