//! `hadal completions`: the script with which a shell completes commands, flags and values.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, console};

const EXAMPLES: &str = "\
Examples:
  hadal completions bash > ~/.local/share/bash-completion/completions/hadal
  hadal completions fish > ~/.config/fish/completions/hadal.fish";

/// Print the script with which a shell completes this program's arguments
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(Args { shell }: Args) -> anyhow::Result<ExitCode> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hadal", &mut script);
    console::results(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
