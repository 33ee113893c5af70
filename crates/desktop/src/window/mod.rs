//! The window: the picture out, and keys, mouse and pads in.
//! It never sleeps, and its own code allocates only when it changes size.

mod keys;
mod system;
mod viewport;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use hadal_engine::input::Devices;
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use minifb::{MouseMode, ScaleMode};

use crate::latch::Latch;
use keys::KeyListener;
use system::System;
use viewport::{Viewport, whole_scale};

/// How much of the screen a window takes by default, leaving room for panels and its title bar.
const SCREEN_SHARE_PERCENT: usize = 90;

/// How a window starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowOptions {
    /// Screen pixels to each of the picture's, held to what the screen has room for.
    /// `None` picks the largest that fits with ease.
    pub scale: Option<u32>,
    /// Cover the screen, without a border.
    pub fullscreen: bool,
}

impl WindowOptions {
    /// Options with this [`scale`](Self::scale) and [`fullscreen`](Self::fullscreen).
    pub const fn new(scale: Option<u32>, fullscreen: bool) -> Self {
        Self { scale, fullscreen }
    }
}

/// Why there is no window.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display to open one on.
    NoDisplay,
    /// There is a display, but it refused, for this reason.
    Failed(String),
}

impl fmt::Display for WindowError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDisplay => write!(out, "there is no display to open a window on"),
            Self::Failed(reason) => write!(out, "cannot open a window: {reason}"),
        }
    }
}

impl std::error::Error for WindowError {}

/// A resizable window that shows a 480x272 picture.
pub struct Window {
    // Dropped first: on Windows it repaints from `scaled` until then.
    native: minifb::Window,
    system: System,
    frame: Box<[u32]>,
    scaled: Vec<u32>,
    scaled_size: [usize; 2],
    buttons: Rc<RefCell<Latch>>,
    #[cfg(feature = "pads")]
    pads: crate::pads::Pads,
    /// Without a window manager focus is never announced, so it counts as lost only once had.
    had_focus: bool,
    lost_focus_since_poll: bool,
    fullscreen: bool,
}

impl Window {
    /// Opens the window, black.
    pub fn open(title: &str, options: WindowOptions) -> Result<Self, WindowError> {
        let mut system = System::connect()?;
        let screen = system.screen_size();
        let scale = match options.scale {
            Some(scale) => (scale as usize).min(whole_scale(screen)),
            None => whole_scale(screen.map(|side| side * SCREEN_SHARE_PERCENT / 100)),
        };
        let size = [WIDTH_PX, HEIGHT_PX].map(|side| side * scale.max(1));
        let mut window = Self {
            native: system.open_window(title, size)?,
            system,
            frame: vec![0; WIDTH_PX * HEIGHT_PX].into(),
            scaled: Vec::new(),
            scaled_size: [0; 2],
            buttons: Rc::default(),
            #[cfg(feature = "pads")]
            pads: crate::pads::Pads::open(),
            had_focus: false,
            lost_focus_since_poll: false,
            fullscreen: false,
        };
        window.listen();
        window.set_fullscreen(options.fullscreen);
        window.present();
        Ok(window)
    }

    /// Reads every device. Call it just before a tick, so that the tick sees the newest input.
    /// While another window has the focus, nothing is down.
    pub fn poll(&mut self) -> Devices {
        self.native.update();
        self.absorb_events();
        let viewport = Viewport::within(self.native.get_size().into());
        let pointer = self.native.get_unscaled_mouse_pos(MouseMode::Pass);
        let devices = Devices {
            buttons: self.buttons.borrow_mut().take(),
            pointer: pointer.map(|(x, y)| viewport.pixel_at([x, y].map(|at| at.floor() as i32))),
            ..Devices::default()
        };
        #[cfg(feature = "pads")]
        let devices = self.pads.added_to(devices);
        if std::mem::take(&mut self.lost_focus_since_poll) {
            return Devices { pointer: devices.pointer, unfocused: true, ..Devices::default() };
        }
        devices
    }

    /// The picture: 272 rows of 480 pixels, each `0x00RRGGBB`. It keeps what was last drawn.
    pub fn frame_mut(&mut self) -> &mut [u32] {
        &mut self.frame
    }

    /// The picture, for a [`Renderer`](hadal_engine::raster::Renderer) to paint.
    pub fn sink(&mut self) -> Frame32<'_> {
        Frame32::new(&mut self.frame, WIDTH_PX, PixelFormat::Xrgb8888)
    }

    /// Shows the picture, centred on black, at the largest whole scale that fits.
    pub fn present(&mut self) {
        let size = <[usize; 2]>::from(self.native.get_size()).map(|side| side.max(1));
        let [width, height] = size;
        if size != self.scaled_size {
            self.scaled_size = size;
            self.scaled.clear();
            self.scaled.resize(width * height, 0);
        }
        Viewport::within(size).draw(&self.frame, &mut self.scaled);
        let shown = self.native.update_with_buffer(&self.scaled, width, height);
        debug_assert!(shown.is_ok(), "minifb refuses only a buffer that is too small");
        self.absorb_events();
    }

    /// False once the player has closed the window, or it has been lost.
    pub fn is_open(&self) -> bool {
        self.native.is_open() && !system::is_window_lost()
    }

    /// Covers the screen without a border, or returns to the window as it was. Asking for the
    /// present state costs nothing.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if fullscreen == self.fullscreen {
            return;
        }
        self.fullscreen = fullscreen;
        if let Some(replacement) = self.system.set_fullscreen(&self.native, fullscreen) {
            self.native = replacement;
            self.buttons.take();
            self.had_focus = false;
            self.listen();
        }
    }

    fn listen(&mut self) {
        // minifb would otherwise sleep after reading input, which makes the input a frame old.
        self.native.set_target_fps(0);
        self.native.set_input_callback(Box::new(KeyListener(Rc::clone(&self.buttons))));
    }

    /// Follows each call in which minifb handles events.
    fn absorb_events(&mut self) {
        let mut buttons = self.buttons.borrow_mut();
        self.system.read_mouse_buttons(&self.native, &mut buttons);
        // minifb 0.29 has this the wrong way round on macOS.
        let focused = self.native.is_active() != cfg!(target_os = "macos");
        self.had_focus |= focused;
        if self.had_focus && !focused {
            // The releases will go to another window.
            *buttons = Latch::default();
            self.lost_focus_since_poll = true;
        }
    }
}

/// A minifb window that shows our own scaled picture pixel for pixel.
fn native_window(
    title: &str,
    [width, height]: [usize; 2],
    framed: bool,
) -> Result<minifb::Window, WindowError> {
    let options = minifb::WindowOptions {
        title: framed,
        resize: framed,
        borderless: !framed,
        none: !framed,
        scale_mode: ScaleMode::UpperLeft,
        ..minifb::WindowOptions::default()
    };
    minifb::Window::new(title, width, height, options)
        .map_err(|error| WindowError::Failed(error.to_string()))
}
