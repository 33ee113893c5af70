//! The promised Rust items, kept under `tests/interface/`. Listing them runs rustdoc, so a missing comment
//! or a broken link fails here too.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use public_api::Builder;

use crate::process::{Run, cargo, root, target_dir};

/// The libraries whose items are promised.
const CRATES: [&str; 6] =
    ["hadal", "hadal_desktop", "hadal_engine", "hadal_forge", "hadal_pack", "hadal_report"];
const UPDATE: &str = "`cargo xtask interface --update`";

/// What to do with the lists.
#[derive(clap::Args)]
pub struct Args {
    /// Accept the items as they are now
    #[arg(long)]
    update: bool,
}

impl Args {
    /// Checks the lists, or writes them.
    pub fn run(&self) -> Result<()> {
        if !self.update {
            return check();
        }
        document()?;
        fs::create_dir_all(root().join("tests/interface"))?;
        CRATES.into_iter().try_for_each(|name| Ok(fs::write(kept_path(name), items(name)?)?))
    }
}

/// Rustdoc has nothing to say, and no promised item is gone or has changed.
pub fn check() -> Result<()> {
    document()?;
    let (mut gone, mut new) = (0, 0);
    for name in CRATES {
        let path = kept_path(name);
        let kept = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let now = items(name)?;
        gone += only_in(&kept, &now).inspect(|item| println!("- {item}")).count();
        new += only_in(&now, &kept).inspect(|item| println!("+ {item}")).count();
    }
    ensure!(gone == 0, "{gone} promised items are gone or changed; if that is meant, run {UPDATE}");
    if new > 0 {
        println!("{new} items are new; {UPDATE} adds them to the promise");
    }
    Ok(())
}

fn only_in<'a>(list: &'a str, other: &'a str) -> impl Iterator<Item = &'a str> {
    let other: HashSet<_> = other.lines().collect();
    list.lines().filter(move |item| !other.contains(item))
}

fn kept_path(name: &str) -> PathBuf {
    root().join("tests/interface").join(name).with_extension("txt")
}

fn document() -> Result<()> {
    cargo("doc")
        .env("RUSTDOC", root().join("scripts/rustdoc-json"))
        .env("RUSTDOCFLAGS", "-D warnings")
        .args(["--locked", "--workspace", "--lib", "--no-deps"])
        .run()
}

/// One line for each item. A derived trait has one line, without its methods.
fn items(name: &str) -> Result<String> {
    let json = target_dir().join("doc").join(name).with_extension("json");
    let written = lines(&json, true)?;
    let mut all = lines(&json, false)?;
    all.retain(|item| item.starts_with("impl") || written.contains(item));
    all.retain(|item| !item.contains("StructuralPartialEq"));
    Ok(all.join("\n") + "\n")
}

fn lines(json: &Path, omit_derived: bool) -> Result<Vec<String>> {
    let builder = Builder::from_rustdoc_json(json).omit_auto_derived_impls(omit_derived);
    let listed = builder.omit_blanket_impls(true).omit_auto_trait_impls(true).build();
    let advice =
        || format!("cannot read {}; a newer Rust needs a newer public-api", json.display());
    Ok(listed.with_context(advice)?.items().map(ToString::to_string).collect())
}

#[cfg(test)]
mod tests {
    use super::only_in;

    #[test]
    fn changed_item_counts_as_gone_and_a_moved_one_does_not() {
        let (kept, now) = ("fn a(u8)\r\nfn b()\r\nfn c()\r\n", "fn c()\nfn d()\nfn a(u16)\n");
        assert!(only_in(kept, now).eq(["fn a(u8)", "fn b()"]));
        assert!(only_in(now, kept).eq(["fn d()", "fn a(u16)"]));
    }
}
