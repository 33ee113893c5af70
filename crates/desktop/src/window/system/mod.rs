//! What minifb lacks and only the window system can give: the screen's size, full screen, and
//! every mouse click. Each system has a `System` with the same methods.

#![expect(unsafe_code, reason = "calls into the window system's C interface")]

#[cfg_attr(any(windows, target_os = "macos"), path = "reopening.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod native;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11_survival;

pub(super) use native::System;

/// Whether the window system has taken the window away without asking.
pub(super) fn is_window_lost() -> bool {
    #[cfg(not(any(windows, target_os = "macos")))]
    return x11_survival::is_lost();
    #[cfg(any(windows, target_os = "macos"))]
    false
}
