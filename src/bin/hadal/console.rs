//! Results go to standard output, all else to standard error, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use hadal_forge::Diagnostics;

/// Prints one line of results.
pub fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Prints an object as JSON, or else one field to a line.
pub fn say_fields(fields: &serde_json::Value, as_json: bool) -> io::Result<()> {
    if as_json {
        return say(format_args!("{fields:#}"));
    }
    fields.as_object().into_iter().flatten().try_for_each(|(name, value)| {
        say(format_args!("{name:16} {}", value.to_string().trim_matches('"')))
    })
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
