//! Reads a trace job from standard input and prints its digests. It needs only `core`, so a cross
//! build does not have to compile `std`.

#![no_std]

use core::ffi::c_int;

use hadal_engine::game::{Game, Host};
use hadal_engine::pack::Aligned;
use hadal_libc::Stream;
use hadal_shell::trace::{self, MAX_JOB_BYTES};
use static_cell::ConstStaticCell;

#[doc(hidden)]
pub use hadal_shell::state;

unsafe extern "C" {
    fn read(file: c_int, bytes: *mut u8, count: usize) -> isize;
}

/// Makes this `no_std`, `no_main` crate the program that traces a game.
#[macro_export]
macro_rules! main {
    ($game:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> core::ffi::c_int {
            $crate::run::<$game>($crate::state!($game))
        }
    };
}

/// Plays the job, and gives the exit status.
pub fn run<G: Game<'static>>(state: Option<&'static mut G::State>) -> c_int {
    static JOB: ConstStaticCell<Aligned<[u8; MAX_JOB_BYTES]>> =
        ConstStaticCell::new(Aligned([0; _]));
    let Aligned(job) = JOB.take();
    let mut room = job.as_mut_slice();
    // SAFETY: the pointer and the length are those of a slice.
    while let count @ 1.. = unsafe { read(0, room.as_mut_ptr(), room.len()) } {
        room = &mut room[count as usize..];
    }
    let mut game: G = hadal_shell::start(state, Host::default()).expect("the pack is valid");
    let mut out = Stream::OUT;
    trace::play(&mut game, job, &mut out).is_err().into()
}
