//! One thread and one sound port, whose output call blocks until the screen's clock has caught up.

use core::ffi::{c_int, c_void};
use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicU32, AtomicUsize, Ordering::SeqCst};

use vitasdk_sys as sce;

use crate::{VBLANKS, stack};

const PORT: c_int = 7;
const THREAD: c_int = 9;
/// 48 kHz over 59.94 Hz, rounded up.
const FRAMES_PER_VBLANK: u32 = 801;

type Entry = unsafe extern "C" fn(u32, *mut c_void) -> c_int;

static ENTRY: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());
static ARGUMENT_BYTES: AtomicU32 = AtomicU32::new(0);
static OPENER: AtomicUsize = AtomicUsize::new(0);
static GRAIN_FRAMES: AtomicU32 = AtomicU32::new(0);
static PLAYED_FRAMES: AtomicU32 = AtomicU32::new(0);
static SILENT_FRAMES: AtomicU32 = AtomicU32::new(0);

fn this_thread() -> usize {
    // SAFETY: it takes nothing.
    unsafe { libc::pthread_self() as usize }
}

fn is_owed_sound() -> bool {
    PLAYED_FRAMES.load(SeqCst) < VBLANKS.load(SeqCst) * FRAMES_PER_VBLANK
}

fn wait_while(condition: impl Fn() -> bool) {
    while condition() {
        // SAFETY: it only sleeps.
        unsafe { libc::usleep(200) };
    }
}

/// Waits until the thread has played all that is due.
pub fn catch_up() {
    assert!(!ENTRY.load(SeqCst).is_null(), "there is a sound thread");
    wait_while(is_owed_sound);
}

/// A ring that ran dry would show as silent grains.
pub fn expect_music() {
    let (silent, played) = (SILENT_FRAMES.load(SeqCst), PLAYED_FRAMES.load(SeqCst));
    assert!(silent < played / 20, "{silent} of {played} frames of sound were silent");
}

#[unsafe(no_mangle)]
extern "C" fn sceAudioOutOpenPort(kind: u32, grain: u32, rate_hz: u32, mode: u32) -> c_int {
    assert_eq!((kind, rate_hz), (sce::SCE_AUDIO_OUT_PORT_TYPE_MAIN, 48_000));
    assert_eq!(mode, sce::SCE_AUDIO_OUT_MODE_STEREO);
    assert!((sce::SCE_AUDIO_MIN_LEN..=sce::SCE_AUDIO_MAX_LEN).contains(&grain));
    assert!(grain.is_multiple_of(64), "a grain is a multiple of 64");
    GRAIN_FRAMES.store(grain, SeqCst);
    OPENER.store(this_thread(), SeqCst);
    PORT
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceAudioOutOutput(port: c_int, samples: *const i16) -> c_int {
    assert!(port == PORT && OPENER.load(SeqCst) != this_thread(), "the loop must not block");
    wait_while(|| !is_owed_sound());
    let frames = GRAIN_FRAMES.load(SeqCst);
    // SAFETY: the caller gives one grain.
    let samples = unsafe { core::slice::from_raw_parts(samples, 2 * frames as usize) };
    if samples.iter().all(|&sample| sample == 0) {
        SILENT_FRAMES.fetch_add(frames, SeqCst);
    }
    PLAYED_FRAMES.fetch_add(frames, SeqCst);
    0
}

#[unsafe(no_mangle)]
extern "C" fn sceKernelCreateThread(
    _: *const u8,
    entry: Entry,
    priority: u32,
    stack: u32,
) -> c_int {
    assert!((64..=191).contains(&priority) && stack >= 4096);
    ENTRY.store(entry as *mut (), SeqCst);
    THREAD
}

#[unsafe(no_mangle)]
unsafe extern "C" fn sceKernelStartThread(thread: c_int, size: u32, from: *const c_void) -> c_int {
    fn enter(argument: *mut c_void) -> c_int {
        // SAFETY: `ENTRY` was stored from an `Entry`, which is given a copy of its argument.
        unsafe {
            let entry = core::mem::transmute::<*mut (), Entry>(ENTRY.load(SeqCst));
            entry(ARGUMENT_BYTES.load(SeqCst), argument)
        }
    }
    extern "C" fn start(argument: *mut c_void) -> *mut c_void {
        panic!("the sound thread ended with {}", stack::SOUND.mark_top(enter, argument))
    }
    assert_eq!(thread, THREAD);
    ARGUMENT_BYTES.store(size, SeqCst);
    // SAFETY: the caller gives `size` bytes.
    let copy = unsafe { libc::memcpy(libc::malloc(size as usize), from, size as usize) };
    stack::SOUND.spawn(start, copy);
    0
}
