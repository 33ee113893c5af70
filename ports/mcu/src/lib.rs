//! What ports to microcontrollers share. It knows no chip: displays come as `embedded-graphics`
//! targets, and flash as `embedded-storage` devices.

#![no_std]

#[cfg(target_os = "none")]
mod first_words;
pub mod frame;
mod panel;
pub mod pwm;
mod slots;

pub use panel::Panel;
pub use slots::{Found, Slots};
#[cfg(target_os = "none")]
#[doc(hidden)]
pub use {first_words::set_first_words, hadal_shell::state};

#[cfg(all(feature = "thumb2-memcpy", target_arch = "arm"))]
core::arch::global_asm!(include_str!("memcpy.s"), options(raw));
