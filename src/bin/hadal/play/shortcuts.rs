//! The window's own keys. Each gives way while the game has a use for it.

use hadal::Hadal;
use hadal_engine::input::{Button, Buttons, Devices, Layout};

/// What was asked for in one frame.
pub struct Asked {
    pub mute: bool,
    pub fullscreen: bool,
    pub screenshot: bool,
}

#[derive(Default)]
pub struct Shortcuts {
    /// M is wherever the keyboard has that letter.
    pub layout: Layout,
    down: Buttons,
    /// Enter went down with Alt, and the game is not told of it until it has been let go.
    hides_enter: bool,
}

impl Shortcuts {
    pub fn read(&mut self, devices: &mut Devices, game: &Hadal<'_>) -> Asked {
        let down = devices.buttons;
        let pressed = down.without(std::mem::replace(&mut self.down, down));
        let alt = down.contains(Button::LeftAlt) || down.contains(Button::RightAlt);
        let alt_enter = alt && pressed.contains(Button::Enter);
        self.hides_enter = alt_enter || (self.hides_enter && down.contains(Button::Enter));
        if self.hides_enter {
            devices.buttons.set(Button::Enter, false);
        }
        let free = |button| pressed.contains(button) && !game.uses(button);
        Asked {
            mute: self.layout.key_labelled('M').is_some_and(free),
            fullscreen: alt_enter || free(Button::F11),
            screenshot: free(Button::F12),
        }
    }
}
