//! What the person at the display has set up, and what a screenshot does not show them.

use std::process::Command;

use x11rb::connection::Connection;
use x11rb::protocol::screensaver::{self, ConnectionExt as _};
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{
    ConnectionExt as _, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, ScreenSaver,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use crate::Display;

impl Display {
    /// Runs setxkbmap with these space-separated arguments, such as `ru,us`.
    #[track_caller]
    pub fn set_layout(&self, arguments: &str) {
        let status = self.aim(&mut Command::new("setxkbmap")).args(arguments.split(' ')).status();
        assert!(status.unwrap().success(), "setxkbmap {arguments} failed");
    }

    /// Presses and releases the key with this X11 code. xdotool would undo a switch of layout.
    pub fn tap(&self, code: u8) {
        let server = self.connect();
        for event in [KEY_PRESS_EVENT, KEY_RELEASE_EVENT] {
            server.xtest_fake_input(event, code, 0, 0, 0, 0, 0).unwrap().check().unwrap();
        }
    }

    /// Whether the pointer has any pixel that can be seen.
    pub fn shows_pointer(&self) -> bool {
        let server = self.connect();
        server.xfixes_query_version(2, 0).unwrap().reply().unwrap();
        let cursor = server.xfixes_get_cursor_image().unwrap().reply().unwrap();
        cursor.cursor_image.iter().any(|argb| argb >> 24 != 0)
    }

    /// Starts the screen saver, as a long rest would.
    pub fn start_screen_saver(&self) {
        self.connect().force_screen_saver(ScreenSaver::ACTIVE).unwrap().check().unwrap();
    }

    /// Whether the screen saver is showing.
    pub fn shows_screen_saver(&self) -> bool {
        let server = self.connect();
        let info = server.screensaver_query_info(server.setup().roots[0].root).unwrap().reply();
        info.unwrap().state == u8::from(screensaver::State::ON)
    }

    fn connect(&self) -> RustConnection {
        RustConnection::connect(Some(self.name())).unwrap().0
    }
}
