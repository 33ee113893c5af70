//! Keys from a serial terminal, which sends characters and never says when a key comes up.
//! A character holds its key briefly; a capital letter latches it until it is sent again.

use hadal_engine::input::{Button, Buttons};

const HOLD_TICKS: u8 = 8;
const ESCAPE: u8 = 0x1B;

/// How much of an arrow's `ESC [ A` has come.
#[derive(Clone, Copy, Default)]
enum Sequence {
    #[default]
    None,
    /// An escape, and whether a tick has ended since.
    Escape(bool),
    Bracket,
}

/// Turns a terminal's characters into held buttons.
#[derive(Default)]
pub struct Terminal {
    sequence: Sequence,
    latched: Buttons,
    tapped: Buttons,
    ticks_left: u8,
}

impl Terminal {
    /// Takes the next character.
    pub fn receive(&mut self, byte: u8) {
        match (core::mem::take(&mut self.sequence), byte) {
            (_, ESCAPE) => self.sequence = Sequence::Escape(false),
            (Sequence::Escape(_), b'[' | b'O') => self.sequence = Sequence::Bracket,
            (Sequence::Bracket, b'A') => self.tap(Button::Up),
            (Sequence::Bracket, b'B') => self.tap(Button::Down),
            (Sequence::Bracket, b'C') => self.tap(Button::Right),
            (Sequence::Bracket, b'D') => self.tap(Button::Left),
            (Sequence::Bracket, b'0'..=b';') => self.sequence = Sequence::Bracket,
            (Sequence::Bracket, _) => {}
            (_, b'\r' | b'\n') => self.tap(Button::Enter),
            (_, b' ') => self.tap(Button::Space),
            (_, 0x08 | 0x7F) => self.tap(Button::Backspace),
            (_, b'\t') => self.latch(Button::LeftShift),
            (_, b'a'..=b'z') => self.tap(letter(byte - b'a')),
            (_, b'A'..=b'Z') => self.latch(letter(byte - b'A')),
            _ => {}
        }
    }

    /// The buttons that are down in this tick. Call it once a tick.
    pub fn tick(&mut self) -> Buttons {
        match self.sequence {
            Sequence::Escape(false) => self.sequence = Sequence::Escape(true),
            Sequence::Escape(true) => {
                self.sequence = Sequence::None;
                self.tap(Button::Escape);
            }
            _ => {}
        }
        match self.ticks_left.checked_sub(1) {
            Some(left) => self.ticks_left = left,
            None => self.tapped = Buttons::NONE,
        }
        self.latched.union(self.tapped)
    }

    fn tap(&mut self, button: Button) {
        (self.tapped, self.ticks_left) = (Buttons::from_iter([button]), HOLD_TICKS);
    }

    fn latch(&mut self, button: Button) {
        self.latched.set(button, !self.latched.contains(button));
    }
}

fn letter(index: u8) -> Button {
    Button::from_repr(Button::A as u8 + index).unwrap_or_default()
}
