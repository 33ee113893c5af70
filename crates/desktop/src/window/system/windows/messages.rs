//! Our window procedure. minifb's swallows Alt+F4, has no Alt key, and forgets a click between
//! two looks.

use std::cell::{Cell, RefCell};
use std::ptr;

use hadal_engine::input::Button;
use heapless::Vec;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture, VK_F4};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging as wm;

use super::keyboard;
use crate::window::input::Input;

const MAX_CHANGES: usize = 256;
/// `MK_LBUTTON`, `MK_RBUTTON` and `MK_MBUTTON`.
const MOUSE_BUTTON_BITS: [(Button, WPARAM); 3] =
    [(Button::MouseLeft, 0x1), (Button::MouseRight, 0x2), (Button::MouseMiddle, 0x10)];

/// What has come since it was last emptied.
#[derive(Default)]
pub struct Inbox {
    changes: RefCell<Vec<(Button, bool), MAX_CHANGES>>,
    /// Some releases were not heard, or the game stood still while its window was dragged.
    was_interrupted: Cell<bool>,
    knows_layout: Cell<bool>,
    pub is_closed: Cell<bool>,
    pub hides_pointer: Cell<bool>,
}

impl Inbox {
    pub fn empty_into(&self, input: &mut Input) {
        for (button, down) in self.changes.take() {
            input.buttons.set(button, down);
        }
        if self.was_interrupted.take() {
            input.set_focus(false);
        }
        if !self.knows_layout.replace(true) {
            input.layout = keyboard::layout();
        }
    }

    fn push(&self, button: Button, down: bool) {
        let mut changes = self.changes.borrow_mut();
        // Auto-repeat would fill the inbox during a stall.
        if changes.last() != Some(&(button, down)) && changes.push((button, down)).is_err() {
            self.was_interrupted.set(true);
        }
    }
}

/// False if Windows refuses.
///
/// # Safety
/// `window` must be this thread's, and `inbox` must outlive it.
pub unsafe fn listen(window: HWND, inbox: *const Inbox) -> bool {
    // SAFETY: as the caller promises.
    unsafe { SetWindowSubclass(window, Some(procedure), 0, inbox.expose_provenance()) != 0 }
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _: usize,
    inbox: usize,
) -> LRESULT {
    // SAFETY: `listen` was given an inbox that outlives the window.
    let inbox = unsafe { &*ptr::with_exposed_provenance::<Inbox>(inbox) };
    let high_word = (lparam >> 16) as u32;
    match message {
        wm::WM_SYSKEYDOWN if wparam == usize::from(VK_F4) && high_word & wm::KF_ALTDOWN != 0 => {
            inbox.is_closed.set(true);
        }
        // minifb would let Windows destroy the window while it is still drawn to.
        wm::WM_CLOSE => {
            inbox.is_closed.set(true);
            return 0;
        }
        // Log-off waits between this message and the next, so the game has time to save.
        wm::WM_QUERYENDSESSION => inbox.is_closed.set(true),
        wm::WM_KEYDOWN | wm::WM_SYSKEYDOWN | wm::WM_KEYUP | wm::WM_SYSKEYUP => {
            if let Some(key) = keyboard::key(high_word, wparam as u32) {
                inbox.push(key, high_word & wm::KF_UP == 0);
            }
        }
        wm::WM_LBUTTONDOWN..=wm::WM_MBUTTONDBLCLK => {
            for (button, bit) in MOUSE_BUTTON_BITS {
                inbox.push(button, wparam & bit != 0);
            }
            // While the mouse is captured, a release outside the window is heard too.
            // SAFETY: the window is this thread's.
            unsafe {
                match MOUSE_BUTTON_BITS.iter().any(|(_, bit)| wparam & bit != 0) {
                    true => _ = SetCapture(window),
                    false => _ = ReleaseCapture(),
                }
            }
        }
        wm::WM_KILLFOCUS | wm::WM_EXITSIZEMOVE => inbox.was_interrupted.set(true),
        wm::WM_INPUTLANGCHANGE => inbox.knows_layout.set(false),
        wm::WM_SETCURSOR if inbox.hides_pointer.get() && lparam as u16 == wm::HTCLIENT as u16 => {
            // SAFETY: null is no cursor.
            unsafe { wm::SetCursor(ptr::null_mut()) };
            return 1;
        }
        _ => {}
    }
    // SAFETY: the message is passed on as it came.
    unsafe { DefSubclassProc(window, message, wparam, lparam) }
}
