//! Reads a trace job from standard input and prints its digests. It needs only `core`, so a cross
//! build does not have to compile `std`.

#![no_std]
#![no_main]

use core::ffi::c_int;

use hadal::engine::pack::Aligned;
use hadal_libc::Stream;
use hadal_shell::Once;
use hadal_shell::trace::{self, MAX_JOB_BYTES};

unsafe extern "C" {
    fn read(file: c_int, bytes: *mut u8, count: usize) -> isize;
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    static JOB: Once<Aligned<[u8; MAX_JOB_BYTES]>> = Once::new(Aligned([0; MAX_JOB_BYTES]));
    let Aligned(job) = JOB.take().expect("main runs once");
    let mut room = job.as_mut_slice();
    // SAFETY: the pointer and the length are those of a slice.
    while let count @ 1.. = unsafe { read(0, room.as_mut_ptr(), room.len()) } {
        room = &mut room[count as usize..];
    }
    let mut game = hadal_shell::start().expect("the built-in pack is sound");
    let mut out = Stream::OUT;
    trace::play(&mut game, job, &mut out).is_err().into()
}
