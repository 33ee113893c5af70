//! Sticks and touch screens, as the game wants them.

use hadal_engine::input::{Button, Devices};

/// Of 127.
const DEAD_ZONE: i32 = 24;

/// A stick's two axes, zero inside the dead zone.
pub fn stick(axes: [i8; 2]) -> [i8; 2] {
    let lean_squared: i32 = axes.iter().map(|&axis| i32::from(axis).pow(2)).sum();
    if lean_squared < DEAD_ZONE.pow(2) { [0; 2] } else { axes }
}

/// Adds a finger, in the game's pixels, to `devices`: it points, and is the left mouse button.
pub fn finger(at: Option<[i16; 2]>, devices: &mut Devices) {
    devices.pointer = at;
    devices.buttons.set(Button::MouseLeft, at.is_some());
}
