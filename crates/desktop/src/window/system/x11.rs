//! X11, and Wayland through XWayland. A connection of our own, beside minifb's, asks the window
//! manager for full screen and receives the window's mouse buttons as events.

use std::ffi::{CStr, CString, c_long};
use std::ptr::{self, NonNull};

use hadal_engine::input::Button;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{self, Xlib};

use crate::latch::Latch;
use crate::window::{WindowError, native_window};

/// What minifb listens for, less the mouse buttons.
const MINIFB_EVENTS: c_long =
    xlib::StructureNotifyMask | xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask;
/// Says in a request to the window manager that it comes from an ordinary program.
const FROM_APPLICATION: c_long = 1;

pub struct System {
    xlib: Xlib,
    /// Open until this is dropped.
    display: NonNull<xlib::Display>,
    /// The size to return to, where no window manager remembers it.
    windowed_size: [usize; 2],
}

impl System {
    pub fn connect() -> Result<Self, WindowError> {
        if std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
            return Err(WindowError::NoDisplay);
        }
        let xlib = Xlib::open().map_err(|error| WindowError::Failed(error.to_string()))?;
        // SAFETY: XInitThreads comes before any other call, as it must; a null name means DISPLAY.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        let display = NonNull::new(display).ok_or(WindowError::NoDisplay)?;
        Ok(Self { xlib, display, windowed_size: [0; 2] })
    }

    pub fn screen_size(&self) -> [usize; 2] {
        let (xlib, display) = (&self.xlib, self.display.as_ptr());
        // SAFETY: the display is open, and the screen is its own.
        let size = unsafe {
            let screen = (xlib.XDefaultScreen)(display);
            [(xlib.XDisplayWidth)(display, screen), (xlib.XDisplayHeight)(display, screen)]
        };
        size.map(|side| side.try_into().unwrap_or(0))
    }

    pub fn open_window(
        &mut self,
        title: &str,
        size: [usize; 2],
    ) -> Result<minifb::Window, WindowError> {
        let window = native_window(title, size, true)?;
        let theirs = match window.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Xlib(handle)) => handle.display,
            _ => None,
        };
        let theirs = theirs.ok_or_else(|| WindowError::Failed("it is no X11 window".into()))?;
        let (xlib, id) = (&self.xlib, id_of(&window));
        let (ours, screen) = (self.display.as_ptr(), self.screen_size());
        // SAFETY: both displays are open.
        unsafe { super::x11_survival::guard(xlib, theirs.as_ptr().cast(), ours, screen) };
        // A desktop finds the window's icon in the entry that has this class.
        let name = CString::new(title).unwrap_or_default();
        let name = name.as_ptr().cast_mut();
        let mut class = xlib::XClassHint { res_name: name, res_class: name };
        // SAFETY: the display is open, the window exists, and the names are only read.
        unsafe { (xlib.XSetClassHint)(self.display.as_ptr(), id, &mut class) };
        // Only one connection may have a window's button presses, so minifb's lets go first.
        for (display, events) in [
            (theirs.cast(), MINIFB_EVENTS),
            (self.display, xlib::ButtonPressMask | xlib::ButtonReleaseMask),
        ] {
            // SAFETY: both displays are open, and the window exists while `window` does.
            unsafe {
                (xlib.XSelectInput)(display.as_ptr(), id, events);
                (xlib.XSync)(display.as_ptr(), xlib::False);
            }
        }
        Ok(window)
    }

    /// Changes `window` itself, so it never returns a replacement.
    pub fn set_fullscreen(
        &mut self,
        window: &minifb::Window,
        fullscreen: bool,
    ) -> Option<minifb::Window> {
        match (self.atom(c"_NET_WM_STATE"), self.atom(c"_NET_WM_STATE_FULLSCREEN")) {
            (Some(state), Some(flag)) => {
                let request = [fullscreen.into(), flag as c_long, 0, FROM_APPLICATION, 0];
                self.ask_window_manager(window, state, request);
            }
            _ if fullscreen => {
                self.windowed_size = window.get_size().into();
                self.centre(window, self.screen_size());
            }
            _ => self.centre(window, self.windowed_size),
        }
        None
    }

    pub fn read_mouse_buttons(&mut self, _: &minifb::Window, buttons: &mut Latch) {
        let (xlib, display) = (&self.xlib, self.display.as_ptr());
        let mut event = xlib::XEvent { pad: [0; 24] };
        // SAFETY: the display is open, and `event` has room for any event.
        while unsafe { (xlib.XPending)(display) > 0 && (xlib.XNextEvent)(display, &mut event) == 0 }
        {
            let down = match event.get_type() {
                xlib::ButtonPress => true,
                xlib::ButtonRelease => false,
                _ => continue,
            };
            match xlib::XButtonEvent::from(event).button {
                xlib::Button1 => buttons.set(Button::MouseLeft, down),
                xlib::Button2 => buttons.set(Button::MouseMiddle, down),
                xlib::Button3 => buttons.set(Button::MouseRight, down),
                _ => {}
            }
        }
    }

    /// The atom of this name. A window manager that knows of full screen has made both of ours.
    fn atom(&self, name: &CStr) -> Option<xlib::Atom> {
        let only_if_it_exists = xlib::True;
        // SAFETY: the display is open, and the name ends in a zero.
        let atom = unsafe {
            (self.xlib.XInternAtom)(self.display.as_ptr(), name.as_ptr(), only_if_it_exists)
        };
        (atom != 0).then_some(atom)
    }

    fn ask_window_manager(&self, window: &minifb::Window, topic: xlib::Atom, data: [c_long; 5]) {
        let (xlib, display) = (&self.xlib, self.display.as_ptr());
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display,
            window: id_of(window),
            message_type: topic,
            format: 32,
            data: data.into(),
        });
        let listeners = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        // SAFETY: the display is open, and the event is a whole client message.
        unsafe {
            let root = (xlib.XDefaultRootWindow)(display);
            (xlib.XSendEvent)(display, root, xlib::False, listeners, &mut event);
            (xlib.XFlush)(display);
        }
    }

    fn centre(&self, window: &minifb::Window, size: [usize; 2]) {
        let [x, y] = [0, 1].map(|axis| (self.screen_size()[axis] as i32 - size[axis] as i32) / 2);
        let (xlib, display) = (&self.xlib, self.display.as_ptr());
        let [width, height] = size.map(|side| side as u32);
        // SAFETY: the display is open, and the window exists while `window` does.
        unsafe {
            (xlib.XMoveResizeWindow)(display, id_of(window), x, y, width, height);
            (xlib.XFlush)(display);
        }
    }
}

impl Drop for System {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display.as_ptr()) };
    }
}

fn id_of(window: &minifb::Window) -> xlib::Window {
    window.get_window_handle() as xlib::Window
}
