//! Start-up for a state that has no copy in flash.

/// Defines `main`, under the runtime's `entry` attribute. It gives `run` the new state of `game`.
#[macro_export]
macro_rules! main {
    (#[$entry:meta] $game:ty, $run:expr) => {
        #[$entry]
        fn main() -> ! {
            // SAFETY: nothing has touched the state yet.
            unsafe { $crate::set_first_words() };
            $run($crate::state!(
                #[unsafe(link_section = ".state")]
                $game
            ))
        }
    };
}

/// Gives the `.state` section, which starts as zeroes, the words that `first_words.x` describes.
///
/// # Safety
/// Nothing in that section may have been used.
pub unsafe fn set_first_words() {
    unsafe extern "C" {
        static first_words: [[usize; 2]; 128];
    }
    let mut entry = (&raw const first_words).cast::<[usize; 2]>();
    // SAFETY: the list is in flash and ends with address 0. Each word gets the value that the
    // compiler gave it.
    unsafe {
        while let [address @ (1..), value] = entry.read_volatile() {
            core::ptr::with_exposed_provenance_mut::<usize>(address).write_volatile(value);
            entry = entry.wrapping_add(1);
        }
    }
}
