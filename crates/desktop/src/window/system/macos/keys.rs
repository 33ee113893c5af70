//! minifb's key events, which on macOS go by place. They are taken as they arrive, because minifb's
//! own table forgets a key that goes down and up between two looks at it.

use std::cell::RefCell;
use std::rc::Rc;

use hadal_engine::input::Button;
use minifb::{InputCallback, Key};
use objc2_app_kit::{NSEvent, NSEventModifierFlags};

use crate::window::input::Input;

/// Far more than a player makes in a frame, though minifb reports every modifier when one changes.
const MAX_CHANGES: usize = 1024;

pub type Changes = heapless::Vec<(Button, bool), MAX_CHANGES>;

pub struct KeyListener(pub Rc<RefCell<Changes>>);

impl InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        if let Some(button) = button_of(key) {
            let _ = self.0.borrow_mut().push((button, down));
        }
    }
}

pub fn empty_into(changes: &RefCell<Changes>, input: &mut Input) {
    for (button, down) in changes.borrow_mut().drain(..) {
        input.buttons.set(button, down);
    }
    // No event tells of a modifier that changed in another window. The flags do not tell its side.
    let (flags, held) = (NSEvent::modifierFlags_class(), input.buttons.held());
    for (flag, left, right) in [
        (NSEventModifierFlags::Shift, Button::LeftShift, Button::RightShift),
        (NSEventModifierFlags::Control, Button::LeftCtrl, Button::RightCtrl),
        (NSEventModifierFlags::Option, Button::LeftAlt, Button::RightAlt),
    ] {
        if flags.contains(flag) != (held.contains(left) || held.contains(right)) {
            input.buttons.set(left, flags.contains(flag));
            input.buttons.set(right, false);
        }
    }
}

fn button_of(key: Key) -> Option<Button> {
    macro_rules! table {
        (alike { $($name:ident)* } renamed { $($key:ident:$button:ident)* }) => {
            match key {
                $(Key::$name => Some(Button::$name),)*
                $(Key::$key => Some(Button::$button),)*
                _ => None,
            }
        };
    }
    table! {
        alike {
            A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11
            F12 Up Down Left Right Space Enter Escape Tab Backspace LeftShift RightShift LeftCtrl
            RightCtrl LeftAlt RightAlt Comma Period Slash Semicolon Apostrophe LeftBracket
            RightBracket Backslash Minus Equal Backquote Insert Delete Home End PageUp PageDown
        }
        renamed {
            Key0:Digit0 Key1:Digit1 Key2:Digit2 Key3:Digit3 Key4:Digit4 Key5:Digit5 Key6:Digit6
            Key7:Digit7 Key8:Digit8 Key9:Digit9 NumPad0:Numpad0 NumPad1:Numpad1 NumPad2:Numpad2
            NumPad3:Numpad3 NumPad4:Numpad4 NumPad5:Numpad5 NumPad6:Numpad6 NumPad7:Numpad7
            NumPad8:Numpad8 NumPad9:Numpad9 NumPadEnter:NumpadEnter
        }
    }
}
