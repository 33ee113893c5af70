//! Ctrl-C, and `kill`'s polite signal. Either ends the program at once, unless it has files to
//! finish. It then ends by that signal afterwards, so that a shell's loop stops too.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The number of the signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From here on, the first signal waits for [`obey`]. A second still ends the program at once.
pub fn defer() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let has_come = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // Where the system refuses, the signal just keeps its usual effect.
            let _ = flag::register_conditional_default(signal, Arc::clone(&has_come))
                .and_then(|_| flag::register(signal, Arc::clone(&has_come)))
                .and_then(|_| flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize));
        }
    });
}

/// Whether a signal waits.
pub fn has_come() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// Ends the program if a signal waits.
pub fn obey() {
    if has_come() {
        let _ = low_level::emulate_default_handler(SIGNAL.load(Ordering::Relaxed) as i32);
    }
}
