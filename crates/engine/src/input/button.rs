//! Every key, mouse button and pad button, in one list that all platforms share.

use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

use crate::persist::Persist;

/// Something that can be held down. Its name in a settings file is its name here.
/// A key is known by its place, and named as on a US keyboard; a [`Layout`](super::Layout) says what
/// is printed on it. `PadExtra1` and the rest are the buttons that have no usual place on a pad.
/// Snapshots store the position in this list, so add only at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
#[derive(EnumString, FromRepr, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
#[repr(u8)]
#[expect(missing_docs, reason = "each is named for what is printed on it")]
#[rustfmt::skip]
#[non_exhaustive]
pub enum Button {
    #[default]
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5,
    F6, F7, F8, F9, F10, F11, F12, Up, Down, Left, Right, Space, Enter, Escape, Tab, Backspace,
    LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt, RightAlt, Comma, Period, Slash,
    Semicolon, Apostrophe, LeftBracket, RightBracket, Backslash, Minus, Equal, Backquote,
    Insert, Delete, Home, End, PageUp, PageDown, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4,
    Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadEnter, MouseLeft, MouseRight,
    MouseMiddle, PadUp, PadDown, PadLeft, PadRight, PadSouth, PadEast, PadWest, PadNorth, PadL1,
    PadR1, PadL2, PadR2, PadSelect, PadStart, PadL3, PadR3, PadExtra1, PadExtra2, PadExtra3,
    PadExtra4, PadExtra5, PadExtra6, PadExtra7, PadExtra8,
}

const _: () = assert!(Button::VARIANTS.len() <= u128::BITS as usize);

/// The kinds of device that are bound apart, so that rebinding one never disturbs another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Keys.
    Keyboard,
    /// Mouse buttons, or a touch.
    Mouse,
    /// A game pad.
    Pad,
}

impl Button {
    /// The device that this button is on.
    pub const fn device(self) -> Device {
        match self as u8 {
            index if index >= Self::PadUp as u8 => Device::Pad,
            index if index >= Self::MouseLeft as u8 => Device::Mouse,
            _ => Device::Keyboard,
        }
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
pub struct Buttons([u32; 4]);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self([0; 4]);

    /// Adds or removes `button`.
    pub fn set(&mut self, button: Button, down: bool) {
        let bit = button as u32 % 32;
        if let Some(word) = self.0.get_mut(button as usize / 32) {
            *word = *word & !(1 << bit) | u32::from(down) << bit;
        }
    }

    /// Whether `button` is in the set.
    pub fn contains(&self, button: Button) -> bool {
        self.0.get(button as usize / 32).is_some_and(|word| word >> (button as u32 % 32) & 1 == 1)
    }

    /// The buttons in either set.
    pub fn union(self, other: Self) -> Self {
        self.combine(other, |mine, theirs| mine | theirs)
    }

    /// The buttons in this set and not in `other`.
    pub fn without(self, other: Self) -> Self {
        self.combine(other, |mine, theirs| mine & !theirs)
    }

    fn combine(mut self, other: Self, words: impl Fn(u32, u32) -> u32) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(mine, theirs)| *mine = words(*mine, theirs));
        self
    }

    /// The buttons in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::VARIANTS.iter().copied().filter(move |&button| self.contains(button))
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        let mut set = Self::NONE;
        buttons.into_iter().for_each(|button| set.set(button, true));
        set
    }
}
