//! Compiles `assets/` into the built-in pack, and lists the files in `src/sim/powers/` as powers.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/sim/powers");
    let mut files = Vec::new();
    for entry in fs::read_dir("src/sim/powers")? {
        files.push(std::path::absolute(entry?.path())?);
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.sort();
    let names: Vec<_> = files.iter().filter_map(|file| file.file_stem()?.to_str()).collect();
    let list: String =
        names.iter().zip(&files).map(|(name, file)| format!("{name} = {file:?},")).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("powers.rs"), format!("powers! {{ {list} }}"))?;
    hadal_forge::build_with_powers(Path::new("assets"), &names);
    Ok(())
}
