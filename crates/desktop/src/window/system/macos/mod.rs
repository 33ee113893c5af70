//! macOS, through AppKit. This passes the type checker, and has never run.

mod keys;
mod quit;

use std::cell::RefCell;
use std::rc::Rc;

use hadal_engine::input::Button;
use minifb::MouseButton;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::{NSObjectProtocol, ProtocolObject};
use objc2::{MainThreadMarker, Message};
use objc2_app_kit::{
    NSCursor, NSEvent, NSScreen, NSView, NSWindow, NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_foundation::{NSActivityOptions, NSProcessInfo, ns_string};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::native::{self, Pixels};
use crate::window::WindowError;
use crate::window::input::Input;
use keys::{Changes, KeyListener};
use quit::QuitListener;

/// The middle button's bit in `pressedMouseButtons`.
const MIDDLE_BUTTON: usize = 1 << 2;
/// [`System::wake_screen`] is called well within this many reads while the screen should stay on.
const AWAKE_READS: u32 = 240;

pub struct System {
    main_thread: MainThreadMarker,
    pixels: Pixels,
    keys: Rc<RefCell<Changes>>,
    quit: Option<Retained<QuitListener>>,
    /// What keeps the display on, and for how many more reads of the input.
    activity: Option<(Retained<ProtocolObject<dyn NSObjectProtocol>>, u32)>,
}

impl System {
    pub fn connect() -> Result<Self, WindowError> {
        let main_thread = MainThreadMarker::new()
            .ok_or_else(|| WindowError::Failed("only the main thread may open one".into()))?;
        let (pixels, keys) = Default::default();
        let system = Self { main_thread, pixels, keys, quit: None, activity: None };
        if system.screen_size().contains(&0) { Err(WindowError::NoDisplay) } else { Ok(system) }
    }

    pub fn screen_size(&self) -> [usize; 2] {
        let size = NSScreen::mainScreen(self.main_thread).map(|screen| screen.frame().size);
        size.map_or([0; 2], |size| [size.width as usize, size.height as usize])
    }

    pub fn open_window(
        &mut self,
        title: &str,
        size: [usize; 2],
    ) -> Result<minifb::Window, WindowError> {
        let mut window = native::open(title, size)?;
        window.set_input_callback(Box::new(KeyListener(Rc::clone(&self.keys))));
        self.quit = Some(QuitListener::install(self.main_thread));
        let cocoa = cocoa_of(&window);
        cocoa.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        // minifb sets its callbacks only after its first round of events, in which a modifier or a
        // click would go through a null pointer. A window that is off the screen gets neither.
        cocoa.orderOut(None);
        window.update();
        cocoa.makeKeyAndOrderFront(None);
        Ok(window)
    }

    pub fn is_open(&self, window: &minifb::Window) -> bool {
        window.is_open() && !self.quit.as_ref().is_some_and(|quit| quit.was_asked())
    }

    /// In points. minifb's own figure changes only at the end of a drag.
    pub fn size(&self, window: &minifb::Window) -> [usize; 2] {
        let size = view_of(window).bounds().size;
        [size.width, size.height].map(|side| (side as usize).max(1))
    }

    /// minifb's own figure allows for a title bar, even in full screen.
    pub fn pointer(&self, window: &minifb::Window) -> [i32; 2] {
        let (view, in_window) =
            (view_of(window), cocoa_of(window).mouseLocationOutsideOfEventStream());
        let place = view.convertPoint_fromView(in_window, None);
        [place.x, view.bounds().size.height - place.y].map(|at| at.floor() as i32)
    }

    pub fn present(
        &mut self,
        window: &mut minifb::Window,
        draw: impl FnOnce([usize; 2], &mut [u32]),
    ) {
        let size = self.size(window);
        // minifb draws outside any pool, so Metal's objects would pile up.
        autoreleasepool(|_| self.pixels.present(window, size, draw));
    }

    /// The system's own full screen, which keeps the window.
    pub fn set_fullscreen(&mut self, window: &minifb::Window, fullscreen: bool) {
        let cocoa = cocoa_of(window);
        if cocoa.styleMask().contains(NSWindowStyleMask::FullScreen) != fullscreen {
            cocoa.toggleFullScreen(None);
        }
    }

    /// The mouse's buttons are sampled, so a click that fits between two calls is missed.
    pub fn read_input(&mut self, window: &minifb::Window, input: &mut Input) {
        keys::empty_into(&self.keys, input);
        input.buttons.set(Button::MouseLeft, window.get_mouse_down(MouseButton::Left));
        input.buttons.set(Button::MouseRight, window.get_mouse_down(MouseButton::Right));
        // minifb never reports this one.
        input.buttons.set(Button::MouseMiddle, NSEvent::pressedMouseButtons() & MIDDLE_BUTTON != 0);
        // minifb takes the loss of the focus for its gain.
        input.set_focus(cocoa_of(window).isKeyWindow());
        match &mut self.activity {
            Some((_, reads_left @ 1..)) => *reads_left -= 1,
            _ => self.let_screen_sleep(),
        }
    }

    pub fn show_pointer(&mut self, _: &minifb::Window, shown: bool) {
        NSCursor::setHiddenUntilMouseMoves(!shown);
    }

    pub fn wake_screen(&mut self) {
        let begin = || {
            let options = NSActivityOptions::IdleDisplaySleepDisabled;
            NSProcessInfo::processInfo()
                .beginActivityWithOptions_reason(options, ns_string!("Play"))
        };
        let token = self.activity.take().map_or_else(begin, |(token, _)| token);
        self.activity = Some((token, AWAKE_READS));
    }

    fn let_screen_sleep(&mut self) {
        if let Some((token, _)) = self.activity.take() {
            // SAFETY: the token is one that this process was given for an activity.
            unsafe { NSProcessInfo::processInfo().endActivity(&token) };
        }
    }
}

impl Drop for System {
    fn drop(&mut self) {
        self.let_screen_sleep();
    }
}

fn cocoa_of(window: &minifb::Window) -> Retained<NSWindow> {
    // SAFETY: minifb's handle is its NSWindow, which lives as long as `window`.
    unsafe { &*window.get_window_handle().cast::<NSWindow>() }.retain()
}

fn view_of(window: &minifb::Window) -> Retained<NSView> {
    let Ok(RawWindowHandle::AppKit(handle)) = window.window_handle().map(|it| it.as_raw()) else {
        unreachable!("minifb gives every window a view");
    };
    // SAFETY: the handle is the NSView that minifb draws in, which lives as long as `window`.
    unsafe { handle.ns_view.cast::<NSView>().as_ref() }.retain()
}
