//! gilrs's buttons as the engine's. Those that it cannot name go by their number, which is the
//! same each time the pad is plugged in, so they can be bound like any other.

use hadal_engine::input::Button;

/// For a pad that gilrs knows nothing of, such as an arcade stick. Its first button fires.
#[rustfmt::skip]
const BY_NUMBER: [Button; 10] = {
    use Button::*;
    [PadSouth, PadEast, PadWest, PadNorth, PadL1, PadR1, PadL2, PadR2, PadSelect, PadStart]
};
#[rustfmt::skip]
const EXTRAS: [Button; 8] = {
    use Button::*;
    [PadExtra1, PadExtra2, PadExtra3, PadExtra4, PadExtra5, PadExtra6, PadExtra7, PadExtra8]
};

/// `is_known` says that gilrs found the usual buttons on the pad.
pub(super) fn button_of(button: gilrs::Button, code: u32, is_known: bool) -> Option<Button> {
    use gilrs::Button as Pad;
    // Every system numbers a pad's buttons in the lowest bits of its codes; macOS does so from 1.
    let number = code.wrapping_sub(cfg!(target_os = "macos").into()) as usize % 16;
    Some(match button {
        Pad::DPadUp => Button::PadUp,
        Pad::DPadDown => Button::PadDown,
        Pad::DPadLeft => Button::PadLeft,
        Pad::DPadRight => Button::PadRight,
        Pad::South => Button::PadSouth,
        Pad::East => Button::PadEast,
        Pad::West => Button::PadWest,
        Pad::North => Button::PadNorth,
        Pad::LeftTrigger => Button::PadL1,
        Pad::RightTrigger => Button::PadR1,
        Pad::LeftTrigger2 => Button::PadL2,
        Pad::RightTrigger2 => Button::PadR2,
        Pad::Select => Button::PadSelect,
        Pad::Start => Button::PadStart,
        Pad::LeftThumb => Button::PadL3,
        Pad::RightThumb => Button::PadR3,
        // The system and game launchers answer this one.
        Pad::Mode => return None,
        Pad::C | Pad::Z | Pad::Unknown => match BY_NUMBER.get(number) {
            Some(&usual) if !is_known => usual,
            _ => EXTRAS[number % EXTRAS.len()],
        },
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use hadal_engine::input::{Buttons, Device};

    use super::*;

    /// evdev's `BTN_TRIGGER` and `BTN_TRIGGER_HAPPY1`, as gilrs packs them.
    const FIRST_OF_A_JOYSTICK: u32 = 0x1_0120;
    const FIRST_PADDLE: u32 = 0x1_02C0;

    fn unnamed(first: u32, count: u32, is_known: bool) -> Vec<Button> {
        let button = |code| button_of(gilrs::Button::Unknown, code, is_known).unwrap();
        (first..first + count).map(button).collect()
    }

    #[test]
    fn unknown_pad_fires_and_pauses_and_its_sixteen_buttons_differ() {
        let buttons = unnamed(FIRST_OF_A_JOYSTICK, 16, false);
        assert_eq!([buttons[0], buttons[9]], [Button::PadSouth, Button::PadStart]);
        assert!(buttons.iter().all(|button| button.device() == Device::Pad));
        assert_eq!(Buttons::from_iter(buttons).iter().count(), 16);
    }

    #[test]
    fn paddles_of_a_known_pad_are_none_of_its_other_buttons() {
        assert_eq!(unnamed(FIRST_PADDLE, 8, true), EXTRAS);
    }
}
