//! Turns presses and releases into one set of buttons for each tick.
//! A button that went down since the last tick is in the set, however soon it came up.

use hadal_engine::input::{Button, Buttons};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Latch {
    held: Buttons,
    pressed: Buttons,
}

impl Latch {
    pub(crate) fn set(&mut self, button: Button, down: bool) {
        // Auto-repeat is no new press: it would hold a released key down for one more tick.
        if down && !self.held.contains(button) {
            self.pressed.set(button, true);
        }
        self.held.set(button, down);
    }

    /// The buttons that are down now.
    pub(crate) fn held(&self) -> Buttons {
        self.held
    }

    /// The buttons of this tick.
    pub(crate) fn take(&mut self) -> Buttons {
        self.held.union(std::mem::take(&mut self.pressed))
    }
}
