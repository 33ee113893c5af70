//! Video memory and the display. A frame must not change while it is on the screen.

use core::ffi::{c_int, c_void};
use core::sync::atomic::{AtomicPtr, AtomicU32, Ordering::SeqCst};

use vitasdk_sys as sce;

const BLOCK_BYTES: u32 = 256 << 10;
const BLOCK_ID: c_int = 1;
const PITCH_PX: usize = 512;
const FRAME_BYTES: usize = PITCH_PX * 272 * 4;
/// The frame that is printed. Hashing is slow in an emulator, so it stops there.
pub const PICTURE_VBLANK: u32 = 330;

static BLOCK: AtomicPtr<c_void> = AtomicPtr::new(core::ptr::null_mut());
static BLOCK_SIZE: AtomicU32 = AtomicU32::new(0);
static NEXT: AtomicPtr<u8> = AtomicPtr::new(core::ptr::null_mut());
static SHOWN: AtomicPtr<u8> = AtomicPtr::new(core::ptr::null_mut());
static SHOWN_HASH: AtomicU32 = AtomicU32::new(0);

#[unsafe(no_mangle)]
extern "C" fn sceKernelAllocMemBlock(_: *const u8, kind: u32, size: u32, _: *mut u8) -> c_int {
    assert_eq!(kind, sce::SCE_KERNEL_MEMBLOCK_TYPE_USER_CDRAM_RW);
    assert!(size.is_multiple_of(BLOCK_BYTES), "video memory comes in blocks of 256 KiB");
    // SAFETY: the alignment is a power of two.
    let block = unsafe { libc::memalign(BLOCK_BYTES as usize, size as usize) };
    assert!(BLOCK.swap(block, SeqCst).is_null(), "the port needs only one block");
    BLOCK_SIZE.store(size, SeqCst);
    BLOCK_ID
}

#[unsafe(no_mangle)]
extern "C" fn sceKernelGetMemBlockBase(id: c_int, base: &mut *mut c_void) -> c_int {
    assert_eq!(id, BLOCK_ID);
    *base = BLOCK.load(SeqCst);
    0
}

#[unsafe(no_mangle)]
extern "C" fn sceDisplaySetFrameBuf(frame: &sce::SceDisplayFrameBuf, sync: u32) -> c_int {
    assert_eq!(frame.size as usize, size_of_val(frame));
    assert_eq!(frame.pixelformat, sce::SCE_DISPLAY_PIXELFORMAT_A8B8G8R8);
    assert_eq!([frame.width, frame.height, frame.pitch], [480, 272, PITCH_PX as u32]);
    assert_eq!(sync, sce::SCE_DISPLAY_SETBUF_NEXTFRAME, "anything else tears");
    assert!(frame.base.addr().is_multiple_of(256), "a frame is aligned to 256 bytes");
    let offset = frame.base.addr().checked_sub(BLOCK.load(SeqCst).addr());
    let fits = |offset| offset + FRAME_BYTES <= BLOCK_SIZE.load(SeqCst) as usize;
    assert!(offset.is_some_and(fits), "a frame lies in video memory");
    NEXT.store(frame.base.cast(), SeqCst);
    0
}

/// Puts the next frame on the screen.
pub fn flip(vblank: u32) {
    let next = NEXT.load(SeqCst);
    let before = SHOWN.swap(next, SeqCst);
    assert!(!next.is_null() && next != before, "each frame is drawn off the screen");
    // SAFETY: each frame was checked to lie in the block.
    let bytes = |frame| unsafe { core::slice::from_raw_parts(frame, FRAME_BYTES) };
    if vblank <= PICTURE_VBLANK {
        let hash = |frame| xxhash_rust::xxh32::xxh32(bytes(frame), 0);
        let hash_before = SHOWN_HASH.swap(hash(next), SeqCst);
        assert!(before.is_null() || hash(before) == hash_before, "the screen was drawn on");
    }
    if vblank == PICTURE_VBLANK {
        print(b"P6\n480 272\n255\n");
        for line in bytes(next).as_chunks::<4>().0.chunks(PITCH_PX) {
            assert!(line[..480].iter().all(|pixel| pixel[3] == 0xFF), "pixels are opaque");
            print(&core::array::from_fn::<_, { 480 * 3 }, _>(|at| line[at / 3][at % 3]));
        }
    }
}

fn print(bytes: &[u8]) {
    // SAFETY: the pointer and the length are those of a slice.
    assert_eq!(unsafe { libc::write(1, bytes.as_ptr().cast(), bytes.len()) }, bytes.len() as isize);
}
