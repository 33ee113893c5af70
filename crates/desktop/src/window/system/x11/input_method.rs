//! minifb opens the input method that `XMODIFIERS` names. If that is not running, minifb frees
//! Xlib's default graphics context, which Xlib then frees again. A game needs no input method.

use std::{env, ptr};

use super::System;
use crate::window::WindowError;

const VARIABLE: &str = "XMODIFIERS";

/// Runs `open` with Xlib's built-in method chosen, unless even that is broken.
pub fn without<T>(
    system: &System,
    open: impl FnOnce() -> Result<T, WindowError>,
) -> Result<T, WindowError> {
    let chosen = env::var_os(VARIABLE);
    // minifb asks Xlib to read the variable, so nothing else can override it.
    if chosen.is_some() {
        // SAFETY: std locks out Rust's readers. C's are safe because the variable exists: the C
        // library then stores one pointer, moves no table, and leaves the old text where it is.
        unsafe { env::set_var(VARIABLE, "@im=none") };
    }
    let opened = match can_open(system) {
        true => open(),
        false => Err(WindowError::Failed("Xlib's locale data (libx11-data) is missing".into())),
    };
    if let Some(chosen) = chosen.filter(|_| cfg!(target_env = "gnu")) {
        // SAFETY: as above. Only glibc also leaves a text that `setenv` has made.
        unsafe { env::set_var(VARIABLE, chosen) };
    }
    opened
}

/// Tries what minifb will do.
fn can_open(system: &System) -> bool {
    let (xlib, display) = (&system.xlib, system.display.as_ptr());
    // SAFETY: the display is open, the other arguments may be null, and only an open method is closed.
    unsafe {
        (xlib.XSetLocaleModifiers)(c"".as_ptr());
        let method = (xlib.XOpenIM)(display, ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        if !method.is_null() {
            (xlib.XCloseIM)(method);
        }
        !method.is_null()
    }
}
