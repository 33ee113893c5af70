//! What minifb lacks or gets wrong, from the window system itself. Each workaround is here, beside
//! its cause in minifb 0.29, and each system has a `System` with the same methods.

#![expect(unsafe_code, reason = "calls into the window system's C interface")]

mod native;

#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11/mod.rs")]
mod platform;

pub(super) use platform::System;

/// Lets a Windows program that has no console print to the terminal that started it, if one did.
/// Call it first in `main`. On other systems there is nothing to do.
pub fn attach_console() {
    #[cfg(windows)]
    platform::console::attach();
}
