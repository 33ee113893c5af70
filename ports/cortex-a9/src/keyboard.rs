//! A PS/2 keyboard on the PL050, in scan code set 2. A press between two polls is not lost.

use hadal_engine::input::{Button, Buttons};
use hadal_shell::board::Registers;

// SAFETY: the board's keyboard interface.
const KMI: Registers = unsafe { Registers::at(0x1000_6000) };
const CONTROL: usize = 0x00;
const STATUS: usize = 0x04;
const DATA: usize = 0x08;

const ENABLE: u32 = 1 << 2;
const RECEIVED: u32 = 1 << 4;
const RELEASE_PREFIX: u8 = 0xF0;
const EXTENDED_PREFIX: u8 = 0xE0;

const LETTERS: [u8; 26] = [
    0x1C, 0x32, 0x21, 0x23, 0x24, 0x2B, 0x34, 0x33, 0x43, 0x3B, 0x42, 0x4B, 0x3A, 0x31, 0x44, 0x4D,
    0x15, 0x2D, 0x1B, 0x2C, 0x3C, 0x2A, 0x1D, 0x22, 0x35, 0x1A,
];

#[derive(Default)]
pub struct Keyboard {
    down: Buttons,
    releasing: bool,
    extended: bool,
}

impl Keyboard {
    pub fn open() -> Self {
        KMI.write(CONTROL, ENABLE);
        Self::default()
    }

    /// The keys that are down, or went down since the last poll.
    pub fn poll(&mut self) -> Buttons {
        let mut pressed = Buttons::NONE;
        while KMI.read(STATUS) & RECEIVED != 0 {
            match KMI.read(DATA) as u8 {
                RELEASE_PREFIX => self.releasing = true,
                EXTENDED_PREFIX => self.extended = true,
                code => {
                    if let Some(button) = button(self.extended, code) {
                        self.down.set(button, !self.releasing);
                        pressed = pressed.union(self.down);
                    }
                    (self.releasing, self.extended) = (false, false);
                }
            }
        }
        self.down.union(pressed)
    }
}

fn button(extended: bool, code: u8) -> Option<Button> {
    Some(match (extended, code) {
        (_, 0x75) => Button::Up,
        (_, 0x72) => Button::Down,
        (_, 0x6B) => Button::Left,
        (_, 0x74) => Button::Right,
        (_, 0x5A) => Button::Enter,
        (true, _) => return None,
        (_, 0x29) => Button::Space,
        (_, 0x76) => Button::Escape,
        (_, 0x66) => Button::Backspace,
        (_, 0x0D) => Button::Tab,
        (_, 0x12) => Button::LeftShift,
        (_, 0x59) => Button::RightShift,
        (_, 0x14) => Button::LeftCtrl,
        _ => Button::from_repr(LETTERS.iter().position(|&letter| letter == code)? as u8)?,
    })
}
