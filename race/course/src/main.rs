//! Compiles what the races run on. It is a program of its own, so that no race has to optimise
//! the asset compiler. `pictures ASSETS` and `pattern FILE` each write a part of a pack to
//! standard output.

mod art;
mod pictures;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use hadal_forge::{Diagnostics, PackBytes};
use race_track::{Options, Outcome};

fn pattern(path: &str) -> Outcome<PackBytes> {
    let (bytes, mut diagnostics) = (std::fs::read(path)?, Diagnostics::default());
    let rules =
        hadal_forge::patterns::compile_alone(path, &bytes, &BTreeMap::new(), &mut diagnostics);
    Ok(rules.ok_or_else(|| diagnostics.to_string())?)
}

fn write(options: &Options) -> Outcome {
    let part = match options.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["pictures", assets] => pictures::compile(Path::new(assets))?,
        ["pattern", file] => pattern(file)?,
        _ => return Err("this program is for `cargo xtask race` to run".into()),
    };
    let mut out = std::io::stdout();
    out.write_all(&part)?;
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    race_track::main(write)
}
