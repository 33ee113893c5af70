//! One program is both a game and a set of commands, and Windows gives a program a console either
//! always or never. These mend both cases.

use std::io::{self, IsTerminal};
use std::ptr;

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleProcessList, GetStdHandle,
    STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Sends output that has nowhere to go to the console of the program that started this one.
pub fn attach() {
    // SAFETY: a handle is only put back where it was.
    unsafe {
        let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|it| (it, GetStdHandle(it)));
        if streams.iter().any(|(_, handle)| handle.is_null()) {
            AttachConsole(ATTACH_PARENT_PROCESS);
            // Attaching may replace a stream that was redirected.
            for (stream, handle) in streams.into_iter().filter(|(_, it)| !it.is_null()) {
                SetStdHandle(stream, handle);
            }
        }
    }
}

/// Closes a console that Windows opened for this program alone, as after a double click.
pub fn leave_if_alone() {
    let is_all_console = io::stdout().is_terminal() && io::stderr().is_terminal();
    // SAFETY: the list has room for one. The streams are cleared first, so that nothing is written
    // to a closed handle.
    unsafe {
        if is_all_console && GetConsoleProcessList(&mut 0, 1) == 1 {
            SetStdHandle(STD_OUTPUT_HANDLE, ptr::null_mut());
            SetStdHandle(STD_ERROR_HANDLE, ptr::null_mut());
            FreeConsole();
        }
    }
}
