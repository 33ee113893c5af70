//! What minifb lacks and only the window system can give: the screen's size, full screen, and
//! every mouse click. Each system has a `System` with the same methods.

#![expect(unsafe_code, reason = "calls into the window system's C interface")]

#[cfg_attr(any(windows, target_os = "macos"), path = "reopening.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod native;

pub(super) use native::System;
