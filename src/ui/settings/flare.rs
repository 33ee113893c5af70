//! Buttons for Flare in settings that were made without it. No other command loses one.

use hadal_engine::input::{BUTTONS_PER_COMMAND, Button, Device};
use heapless::Vec;
use strum::VariantArray;

use super::Settings;
use crate::sim::Command;

use Button as B;

/// Every shoulder button has another use. R3 is for a thumb that is busy aiming.
pub(super) const DEFAULTS: [Button; 5] = [B::C, B::Q, B::MouseMiddle, B::PadNorth, B::PadR3];
/// Tried before the other keys, as they lie near the defaults.
const NEAR_KEYS: [Button; 2] = [B::V, B::F];
/// Practice, the menus and the window use these.
const RESERVED_KEYS: [Button; 8] = [B::R, B::T, B::M, B::F3, B::F11, B::F12, B::Enter, B::Escape];
/// Best first. Not every pad has R3, so it does not do alone.
#[rustfmt::skip]
const PAD_BUTTONS: [Button; 10] = [
    B::PadNorth, B::PadL1, B::PadR1, B::PadWest, B::PadEast, B::PadSouth, B::PadL2, B::PadR2,
    B::PadStart, B::PadSelect,
];

type Chosen = Vec<Button, BUTTONS_PER_COMMAND>;

impl Settings {
    /// Gives Flare those of `wanted` that no other command has. If that is none, it gets the
    /// defaults that are free, and a spare key or pad button where those are taken.
    pub(super) fn bind_flare(&mut self, wanted: impl IntoIterator<Item = Button>) {
        self.bindings.set(Command::Flare as usize, &[]);
        let free = wanted.into_iter().filter(|&button| self.command_of(button).is_none());
        let free: Chosen = free.take(BUTTONS_PER_COMMAND).collect();
        let chosen = if free.is_empty() { self.spare_buttons() } else { free };
        self.bindings.set(Command::Flare as usize, &chosen);
    }

    /// Never empty: there are more keys than the other commands can hold.
    fn spare_buttons(&self) -> Chosen {
        let is_free = |&button: &Button| self.command_of(button).is_none();
        let is_key = |button: &Button| button.device() == Device::Keyboard;
        let mut chosen: Chosen = DEFAULTS.into_iter().filter(is_free).collect();
        if let Some(spare) = PAD_BUTTONS.into_iter().find(is_free).filter(|it| !chosen.contains(it))
        {
            // Prompts name a device's first button.
            let _ = chosen.insert(0, spare);
        }
        if !chosen.iter().any(is_key) {
            let keys = NEAR_KEYS.iter().chain(Button::VARIANTS).copied().filter(is_key);
            if let Some(spare) = keys.filter(is_free).find(|key| !RESERVED_KEYS.contains(key)) {
                let _ = chosen.insert(0, spare);
            }
        }
        chosen
    }
}
