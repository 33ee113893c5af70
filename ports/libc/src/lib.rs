//! What a `no_std` port needs where there is a C library: a way to print, and a way to stop.
//! Leaving out `std` keeps these ports loadable with an old glibc, and with the Vita's newlib.

#![no_std]

use core::ffi::c_int;
use core::fmt::{self, Write};

#[cfg_attr(target_os = "linux", link(name = "gcc_s"), link(name = "c"))]
unsafe extern "C" {
    fn write(file: c_int, bytes: *const u8, count: usize) -> isize;
    safe fn abort() -> !;
}

/// Standard output or standard error.
pub struct Stream(c_int);

impl Stream {
    /// Standard output.
    pub const OUT: Self = Self(1);
    /// Standard error.
    pub const ERROR: Self = Self(2);
}

impl Write for Stream {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            // SAFETY: the pointer and the length are those of a slice.
            let count = unsafe { write(self.0, rest.as_ptr(), rest.len()) };
            rest = rest.get(count as usize..).filter(|_| count > 0).ok_or(fmt::Error)?;
        }
        Ok(())
    }
}

#[panic_handler]
fn stop(panic: &core::panic::PanicInfo<'_>) -> ! {
    let mut stream = Stream::ERROR;
    let _ = writeln!(stream, "{panic}");
    abort()
}

/// A prebuilt `core` names this for unwinding, which never happens.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}
