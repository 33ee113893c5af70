//! Windows and macOS, where full screen is a second, borderless window the size of the main
//! screen. This file passes the type checker; it has not run on either system.

use hadal_engine::input::Button;
use minifb::MouseButton;

use crate::latch::Latch;
use crate::window::{WindowError, native_window};

#[derive(Default)]
pub struct System {
    title: String,
    windowed_size: [usize; 2],
    windowed_position: (isize, isize),
}

impl System {
    pub fn connect() -> Result<Self, WindowError> {
        let system = Self::default();
        if system.screen_size().contains(&0) { Err(WindowError::NoDisplay) } else { Ok(system) }
    }

    #[cfg(windows)]
    pub fn screen_size(&self) -> [usize; 2] {
        const SM_CXSCREEN: i32 = 0;
        const SM_CYSCREEN: i32 = 1;
        // SAFETY: declared as in winuser.h; it takes any number, and gives 0 for an unknown one.
        #[link(name = "user32")]
        unsafe extern "system" {
            safe fn GetSystemMetrics(index: i32) -> i32;
        }
        [SM_CXSCREEN, SM_CYSCREEN].map(|index| GetSystemMetrics(index).try_into().unwrap_or(0))
    }

    #[cfg(target_os = "macos")]
    pub fn screen_size(&self) -> [usize; 2] {
        // SAFETY: declared as in CGDirectDisplay.h; they take and give only numbers.
        #[link(name = "CoreGraphics", kind = "framework")]
        unsafe extern "C" {
            safe fn CGMainDisplayID() -> u32;
            safe fn CGDisplayPixelsWide(display: u32) -> usize;
            safe fn CGDisplayPixelsHigh(display: u32) -> usize;
        }
        [CGDisplayPixelsWide(CGMainDisplayID()), CGDisplayPixelsHigh(CGMainDisplayID())]
    }

    pub fn open_window(
        &mut self,
        title: &str,
        size: [usize; 2],
    ) -> Result<minifb::Window, WindowError> {
        title.clone_into(&mut self.title);
        self.windowed_size = size;
        native_window(title, size, true)
    }

    /// Returns the window to use in place of `window`, unless none could be opened.
    pub fn set_fullscreen(
        &mut self,
        window: &minifb::Window,
        fullscreen: bool,
    ) -> Option<minifb::Window> {
        let (size, (x, y)) = if fullscreen {
            self.windowed_size = window.get_size().into();
            self.windowed_position = window.get_position();
            (self.screen_size(), (0, 0))
        } else {
            (self.windowed_size, self.windowed_position)
        };
        let mut replacement = native_window(&self.title, size, !fullscreen).ok()?;
        replacement.set_position(x, y);
        Some(replacement)
    }

    /// minifb gives only the present state, so a click that fits between two calls is missed.
    pub fn read_mouse_buttons(&mut self, window: &minifb::Window, buttons: &mut Latch) {
        buttons.set(Button::MouseLeft, window.get_mouse_down(MouseButton::Left));
        buttons.set(Button::MouseMiddle, window.get_mouse_down(MouseButton::Middle));
        buttons.set(Button::MouseRight, window.get_mouse_down(MouseButton::Right));
    }
}
