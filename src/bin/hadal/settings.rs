//! `hadal settings`: checks a settings file and prints what it comes to. It writes nothing.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use hadal::stored::settings_text::{self, Keys, MAX_BYTES, TextError};

use crate::content::Folders;
use crate::{console, play};

/// Check a settings file, and print the settings that it gives
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file [default: the one that the game uses]
    file: Option<PathBuf>,
}

pub fn run(Args { file }: Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    let is_usual = file.is_none();
    let path = file.or_else(|| play::settings_path(folders));
    let path = path.context("there is no home folder; give a file or --data-dir")?;
    let (name, mut bytes) = (path.display(), Vec::new());
    match File::open(&path).and_then(|it| it.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) if is_usual => console::note(format_args!("from {name}")),
        Err(error) if is_usual && error.kind() == ErrorKind::NotFound => {
            console::note(format_args!("there is no {name} yet, so these are the defaults"));
        }
        read => drop(read.with_context(|| name.to_string())?),
    }
    match settings_text::read(&bytes) {
        Ok(settings) => console::say(settings_text::write(&settings, Keys::ALL, None).trim_end())?,
        Err(TextError::Mistakes(mistakes)) => {
            for (line, cause) in mistakes {
                console::note(format_args!("{name}:{line}: error: {cause}"));
            }
            return Ok(ExitCode::from(2));
        }
        Err(newer) => bail!("{name}: {newer}"),
    }
    Ok(ExitCode::SUCCESS)
}
