//! The scaled picture, in memory that the server reads in place (MIT-SHM). minifb would clear a
//! buffer of its own, copy the picture there, and send all of it through the socket.

use std::ffi::c_int;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use x11_dl::xlib::{self, Xlib};
use x11_dl::xshm::{XShmSegmentInfo, Xext};

/// Set by [`note_refusal`].
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

pub struct SharedImage {
    xext: Xext,
    display: *mut xlib::Display,
    segment: Option<Segment>,
}

struct Segment {
    /// The memory is mapped until this is dropped.
    info: XShmSegmentInfo,
    image: xlib::XImage,
    size: [usize; 2],
}

impl SharedImage {
    /// `None` if the server may not share this machine's memory.
    ///
    /// # Safety
    /// `display` must be open whenever a method is called.
    pub unsafe fn new(xlib: &Xlib, display: *mut xlib::Display) -> Option<Self> {
        let xext = Xext::open().ok()?;
        // SAFETY: the display is open, and its name ends in a zero.
        let can_share = unsafe {
            // Another machine's server would look for the segment's number among its own.
            let is_local = *(xlib.XDisplayString)(display) as u8 == b':';
            is_local && (xext.XShmQueryExtension)(display) != xlib::False
        };
        can_share.then_some(Self { xext, display, segment: None })
    }

    /// False if the system or the server refuses.
    pub fn resize(&mut self, xlib: &Xlib, size: [usize; 2]) -> bool {
        if let Some(mut old) = self.segment.take_if(|segment| segment.size != size) {
            // SAFETY: the display is open, and the server has this segment.
            unsafe { (self.xext.XShmDetach)(self.display, &mut old.info) };
        }
        if self.segment.is_none() {
            self.segment = self.share(xlib, size);
        }
        self.segment.is_some()
    }

    pub fn present(&mut self, xlib: &Xlib, window: xlib::Window, draw: impl FnOnce(&mut [u32])) {
        let Some(Segment { info, image, size: [width, height] }) = &mut self.segment else {
            return;
        };
        let display = self.display;
        // SAFETY: the display is open. The segment holds this many pixels and starts on a page, and
        // the server reads it only until XSync returns. Xlib finds the segment through `obdata`.
        unsafe {
            draw(std::slice::from_raw_parts_mut(info.shmaddr.cast(), *width * *height));
            image.obdata = ptr::from_mut(info).cast();
            let context = (xlib.XDefaultGC)(display, (xlib.XDefaultScreen)(display));
            let (width, height) = (*width as u32, *height as u32);
            (self.xext.XShmPutImage)(display, window, context, image, 0, 0, 0, 0, width, height, 0);
            (xlib.XSync)(display, xlib::False);
        }
    }

    fn share(&self, xlib: &Xlib, size @ [width, height]: [usize; 2]) -> Option<Segment> {
        let (xext, display) = (&self.xext, self.display);
        let mut info =
            XShmSegmentInfo { shmseg: 0, shmid: 0, shmaddr: ptr::null_mut(), readOnly: xlib::True };
        // SAFETY: the display is open, and the image is only a description, which is copied before
        // it is freed. minifb opens no window unless a pixel has 32 bits.
        let mut image = unsafe {
            let screen = (xlib.XDefaultScreen)(display);
            let made = (xext.XShmCreateImage)(
                display,
                (xlib.XDefaultVisual)(display, screen),
                (xlib.XDefaultDepth)(display, screen) as u32,
                xlib::ZPixmap,
                ptr::null_mut(),
                &mut info,
                width as u32,
                height as u32,
            );
            let image = *made.as_ref()?;
            (xlib.XFree)(made.cast());
            image
        };
        // SAFETY: a new segment is mapped wherever there is room. It is marked for removal at once,
        // so that it cannot outlive the process; Linux still lets the server attach it.
        unsafe {
            let size_bytes = width * height * size_of::<u32>();
            info.shmid = libc::shmget(libc::IPC_PRIVATE, size_bytes, libc::IPC_CREAT | 0o600);
            info.shmaddr = libc::shmat(info.shmid, ptr::null(), 0).cast();
            libc::shmctl(info.shmid, libc::IPC_RMID, ptr::null_mut());
        }
        if info.shmaddr as isize == -1 {
            return None;
        }
        image.data = info.shmaddr;
        let mut segment = Segment { info, image, size };
        // SAFETY: the display is open, and the handler that was there is put back.
        unsafe {
            (xlib.XSync)(display, xlib::False);
            WAS_REFUSED.store(false, Ordering::Relaxed);
            let handler = (xlib.XSetErrorHandler)(Some(note_refusal));
            (xext.XShmAttach)(display, &mut segment.info);
            (xlib.XSync)(display, xlib::False);
            (xlib.XSetErrorHandler)(handler);
        }
        (!WAS_REFUSED.load(Ordering::Relaxed)).then_some(segment)
    }
}

impl Drop for Segment {
    fn drop(&mut self) {
        // SAFETY: it is mapped, and is not used again. The server's mapping is its own.
        unsafe { libc::shmdt(self.info.shmaddr.cast()) };
    }
}

/// A server outside the game's container refuses the segment, and Xlib's own handler would exit.
extern "C" fn note_refusal(_: *mut xlib::Display, _: *mut xlib::XErrorEvent) -> c_int {
    WAS_REFUSED.store(true, Ordering::Relaxed);
    0
}
