//! The public interface of a workspace, and whether it keeps a promise.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use public_api::Builder;
use regex_lite::{Captures, Regex};
use rustdoc_types::Crate;

use super::facts::{Facts, REQUIRES};
use super::paths::{Libraries, Paths};

pub struct Api {
    paths: Paths,
    facts: Facts,
    /// Every fact, stated or implied, as [`key`] gives it.
    keys: HashSet<String>,
}

impl Api {
    /// `json_files` are rustdoc's, each named for its library.
    pub fn read(json_files: &[PathBuf], promised_crates: &[&str]) -> Result<Self> {
        let (mut libraries, mut listings) = (Libraries::new(), Vec::new());
        for file in json_files {
            let advice =
                || format!("cannot read {}; a newer Rust needs a newer public-api", file.display());
            let json = fs::read(file).with_context(|| file.display().to_string())?;
            let library: Crate = serde_json::from_slice(&json).with_context(advice)?;
            let name =
                library.index[&library.root].name.clone().context("a library has no name")?;
            let listing = Builder::from_rustdoc_json(file).omit_blanket_impls(true).build();
            listings.push((name.clone(), listing.with_context(advice)?));
            libraries.insert(name, library);
        }
        for name in promised_crates {
            ensure!(libraries.contains_key(*name), "the library {name} is gone");
        }

        let (paths, mut facts) = (Paths::new(&libraries, promised_crates), Facts::default());
        facts.add_paths(&paths);
        for (name, listing) in &listings {
            facts.add_library(&libraries[name], listing, &paths);
        }
        let keys = facts.stated.union(&facts.implied).map(|line| key(&paths, line)).collect();
        Ok(Self { paths, facts, keys })
    }

    /// Whether a line of a record is still true.
    pub fn keeps(&self, promise: &str) -> bool {
        let promise = key(&self.paths, promise);
        let Some((promised_trait, allowed)) = requirements(&promise) else {
            return self.keys.contains(&promise);
        };
        (self.keys.iter().filter_map(|fact| requirements(fact)))
            .any(|(name, required)| name == promised_trait && required.is_subset(&allowed))
    }

    /// The lines of a record made today that are not among `promises`.
    pub fn beyond<'a>(&self, promises: impl IntoIterator<Item = &'a str>) -> Vec<&str> {
        let promises: HashSet<_> = promises.into_iter().collect();
        // All of an item's paths have one key, so those count as written.
        let keys: HashSet<_> = (promises.iter().filter(|line| !line.starts_with("pub use ")))
            .map(|line| key(&self.paths, line))
            .collect();
        let is_new =
            |line: &&str| !promises.contains(line) && !keys.contains(&key(&self.paths, line));
        self.facts.stated.iter().map(String::as_str).filter(is_new).collect()
    }
}

/// The same for two lines that differ only in which path they take to an item, or in what they call
/// their generic parameters.
fn key(paths: &Paths, line: &str) -> String {
    // A list in braces and a path's later segment are matched so as to be passed over.
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{.*\}$|::\w+|'\w+|\b[A-Z]\w*").unwrap());
    let line = paths.follow(line);
    let names: Vec<_> = NAME.find_iter(&line).map(|found| found.as_str()).collect();
    let numbered = NAME.replace_all(&line, |found: &Captures<'_>| {
        let name = &found[0];
        let is_lifetime = name.starts_with('\'');
        if name.starts_with(['{', ':']) || ["Self", "'static", "'_"].contains(&name) {
            name.into()
        } else if is_lifetime && names.iter().filter(|&&other| other == name).count() == 1 {
            "'_".into()
        } else {
            format!("#{}", names.iter().take_while(|&&other| other != name).count())
        }
    });
    numbered.into()
}

/// The trait and its required items, if the line lists those.
fn requirements(line: &str) -> Option<(&str, HashSet<&str>)> {
    let (name, list) = line.split_once(REQUIRES)?;
    Some((name, list.split(['{', ',', ' ', '}']).filter(|item| !item.is_empty()).collect()))
}
