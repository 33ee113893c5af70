//! Results go to standard output, all else to standard error, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use hadal_forge::Diagnostics;

/// Prints one line of results.
pub fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Prints progress or a warning, if there is anywhere to print it.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Reports why a command could not be carried out.
pub fn fail(error: &anyhow::Error) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref::<Diagnostics>() {
        Some(mistakes) => note(mistakes),
        None => note(format_args!("error: {error:#}")),
    }
    ExitCode::from(2)
}
