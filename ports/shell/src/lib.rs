//! What more than one port needs, with no heap and no operating system. None of it is game logic.

#![no_std]

pub mod board;
pub mod card;
pub mod console;
pub mod terminal;
pub mod touch;
pub mod trace;

use core::cell::UnsafeCell;
use core::sync::atomic::{AtomicBool, Ordering};

use hadal::engine::TICK_HZ;
use hadal::{Hadal, Launch, Memory, State};

/// The rate of the sound.
pub const SAMPLE_HZ: usize = 48_000;
/// Samples in one tick, left and right counted apart.
pub const TICK_SAMPLES: usize = 2 * SAMPLE_HZ / TICK_HZ as usize;
/// What a port with memory to spare lends for rewinding in practice.
pub const HISTORY_BYTES: usize = Memory::HISTORY_BYTES / 4;

/// A `static` that is handed out once, so that a large value is never on the stack.
pub struct Once<T> {
    taken: AtomicBool,
    value: UnsafeCell<T>,
}

// SAFETY: only the one caller that wins `taken` ever reaches the value.
unsafe impl<T: Send> Sync for Once<T> {}

impl<T> Once<T> {
    /// Holds `value` until it is taken.
    pub const fn new(value: T) -> Self {
        Self { taken: AtomicBool::new(false), value: UnsafeCell::new(value) }
    }

    /// The value, the first time.
    #[expect(clippy::mut_from_ref, reason = "it is given once")]
    pub fn take(&self) -> Option<&mut T> {
        // SAFETY: `taken` was false, so there is no other reference.
        (!self.taken.swap(true, Ordering::AcqRel)).then(|| unsafe { &mut *self.value.get() })
    }
}

/// The game at its title, in static memory. `None` if it was started before, or if the built-in
/// pack is damaged.
pub fn start() -> Option<Hadal<'static>> {
    static STATE: Once<State> = Once::new(State::new());
    Some(Hadal::start(STATE.take()?, hadal::assets::pack().ok()?, Launch::Title))
}
