//! The desktop platform, through its public interface.

mod allocations;
#[cfg(target_os = "linux")]
mod game_loop;
#[cfg(target_os = "linux")]
mod keyboard;
mod pacer;
mod playback;
mod scores;
#[cfg(all(target_os = "linux", feature = "sound"))]
mod speaker;
mod storage;
mod storage_processes;
mod stream;
#[cfg(target_os = "linux")]
mod window;

use hadal_desktop::allocations::{Counter, count};

#[global_allocator]
static ALLOCATOR: Counter = Counter;

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = count();
    work();
    count() - before
}
