//! Threads on painted stacks, so that a run shows how deep each went. A depth includes the
//! stand-in's own calls, which take the place of the system's.

use core::ffi::{CStr, c_int, c_void};
use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::SeqCst};

const STACK_BYTES: usize = 256 << 10;
const PAGE_BYTES: usize = 4096;
const PAINT: u8 = 0xA5;

pub static MAIN: Stack = Stack::new(c"main");
pub static SOUND: Stack = Stack::new(c"sound");

pub struct Stack {
    name: &'static CStr,
    lowest: AtomicPtr<u8>,
    /// Where the thread began. The C library keeps its own data above.
    top: AtomicUsize,
}

impl Stack {
    const fn new(name: &'static CStr) -> Self {
        Self { name, lowest: AtomicPtr::new(ptr::null_mut()), top: AtomicUsize::new(0) }
    }

    /// Starts a thread on this stack. `start` must do its work through [`Self::mark_top`].
    pub fn spawn(&self, start: extern "C" fn(*mut c_void) -> *mut c_void, with: *mut c_void) {
        // SAFETY: the block is this long and is never freed, and the attributes are set up first.
        let status: c_int = unsafe {
            let block = libc::memalign(PAGE_BYTES, STACK_BYTES);
            assert!(!block.is_null());
            block.cast::<u8>().write_bytes(PAINT, STACK_BYTES);
            self.lowest.store(block.cast(), SeqCst);
            let mut attributes = core::mem::zeroed();
            libc::pthread_attr_init(&mut attributes);
            assert_eq!(libc::pthread_attr_setstack(&mut attributes, block, STACK_BYTES), 0);
            libc::pthread_create(&mut 0, &attributes, start, with)
        };
        assert_eq!(status, 0);
    }

    /// Runs `work`, counting depth from here.
    pub fn mark_top<R>(&self, work: fn(*mut c_void) -> R, with: *mut c_void) -> R {
        let marker = 0_u8;
        self.top.store((&raw const marker).addr(), SeqCst);
        // Opaque, so that the frame of `work` lies below the marker.
        core::hint::black_box(work)(with)
    }

    /// Prints the greatest depth so far on standard error.
    pub fn report(&self) {
        let lowest = self.lowest.load(SeqCst);
        // SAFETY: the bytes lie in the block.
        let is_paint = |at: &usize| unsafe { lowest.add(*at).read_volatile() } == PAINT;
        let untouched = (0..STACK_BYTES).take_while(is_paint).count();
        assert!(untouched > 0, "the stack overflowed");
        let depth_bytes = self.top.load(SeqCst) - (lowest.addr() + untouched);
        let (mut line, format) = ([0_u8; 64], c"peak stack, %s thread: %zu bytes\n".as_ptr());
        // SAFETY: the arguments fit the format, and the line is ended within its buffer.
        unsafe {
            let text = line.as_mut_ptr().cast();
            libc::snprintf(text, line.len(), format, self.name.as_ptr(), depth_bytes);
            libc::write(2, text.cast(), libc::strlen(text));
        }
    }
}
