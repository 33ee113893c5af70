//! Windows's scan codes as the engine's keys. A scan code is a place, whatever the layout.

use hadal_engine::input::{Button, Layout};
use windows_sys::Win32::UI::Input::KeyboardAndMouse as keys;
use windows_sys::Win32::UI::WindowsAndMessaging::KF_EXTENDED;

use crate::window::input::{Input, MODIFIERS};

/// Runs of keys, each with the scan code of its first. 0x100 marks an extended code.
#[rustfmt::skip]
const RUNS: &[(u32, &[Button])] = {
    use Button::*;
    &[
        (0x01, &[
            Escape, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
            Minus, Equal, Backspace, Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket,
            Enter, LeftCtrl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote, LeftShift,
            Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
        ]),
        (0x38, &[LeftAlt, Space]),
        (0x3B, &[F1, F2, F3, F4, F5, F6, F7, F8, F9, F10]),
        (0x47, &[Numpad7, Numpad8, Numpad9]),
        (0x4B, &[Numpad4, Numpad5, Numpad6]),
        (0x4F, &[Numpad1, Numpad2, Numpad3, Numpad0]),
        (0x57, &[F11, F12]),
        (0x11C, &[NumpadEnter, RightCtrl]),
        // Some input methods send the right Shift as extended.
        (0x136, &[RightShift]),
        (0x138, &[RightAlt]),
        (0x147, &[Home, Up, PageUp]),
        (0x14B, &[Left]),
        (0x14D, &[Right]),
        (0x14F, &[End, Down, PageDown, Insert, Delete]),
    ]
};

/// In the order of [`MODIFIERS`].
const MODIFIER_KEYS: [keys::VIRTUAL_KEY; MODIFIERS.len()] = [
    keys::VK_LSHIFT,
    keys::VK_RSHIFT,
    keys::VK_LCONTROL,
    keys::VK_RCONTROL,
    keys::VK_LMENU,
    keys::VK_RMENU,
];

fn all() -> impl Iterator<Item = (u32, Button)> {
    RUNS.iter().flat_map(|&(first, run)| (first..).zip(run.iter().copied()))
}

/// The key of a key message, from the high word of its `lparam` and from its `wparam`.
pub fn key(high_word: u32, virtual_key: u32) -> Option<Button> {
    let code = match high_word & 0xFF {
        // A program that presses keys for the player may give no scan code.
        0 => translate(virtual_key, keys::MAPVK_VK_TO_VSC),
        code => code,
    };
    let code = code | high_word & KF_EXTENDED;
    let by_place = all().find(|&(other, _)| other == code).map(|(_, key)| key);
    // Wine 8 makes up scan codes for a Russian layout. A letter's virtual key is its ASCII code.
    let letter = char::from_u32(virtual_key).filter(char::is_ascii_uppercase);
    by_place.or_else(|| Layout::US.key_labelled(letter?))
}

/// This thread's layout.
pub fn layout() -> Layout {
    let layout = Layout::from_fn(|key| {
        let (code, _) = all().find(|&(_, other)| other == key)?;
        let typed = translate(translate(code, keys::MAPVK_VSC_TO_VK), keys::MAPVK_VK_TO_CHAR);
        // The top bit marks a dead key.
        char::from_u32(typed & 0xFFFF)
    });
    layout.unwrap_or_default()
}

/// No message tells of a modifier that was down before the focus came, or of one Shift coming up
/// while the other is down.
pub fn take_modifiers(has_focus: bool, input: &mut Input) {
    for (button, key) in MODIFIERS.into_iter().zip(MODIFIER_KEYS) {
        // SAFETY: it takes any number.
        let is_down = has_focus && unsafe { keys::GetAsyncKeyState(key.into()) } < 0;
        if is_down != input.buttons.held().contains(button) {
            input.buttons.set(button, is_down);
        }
    }
}

fn translate(code: u32, how: keys::MAP_VIRTUAL_KEY_TYPE) -> u32 {
    // SAFETY: it takes any numbers, and gives 0 for those that it does not know.
    unsafe { keys::MapVirtualKeyW(code, how) }
}
