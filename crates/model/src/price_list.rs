//! The part of a target file that an estimate needs: what each kind of the game's work costs there.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::target::{check_version, read};

/// A target's prices. Its other keys are only for the emulator.
#[derive(Clone, Debug, Deserialize)]
pub struct PriceList {
    /// What reports call it.
    pub name: String,
    /// Where the figures come from.
    #[serde(default)]
    pub sources: String,
    /// Nanoseconds at the slow end for one of each kind, by its name.
    #[serde(default)]
    pub prices: BTreeMap<String, f64>,
}

impl PriceList {
    /// Reads a target file of at most 64 KiB.
    pub fn load(path: &Path) -> Result<Self> {
        read(path, Self::parse)
    }

    /// Reads a target file's text.
    pub fn parse(text: &str) -> Result<Self> {
        check_version(text)?;
        let list: Self = toml::from_str(text)?;
        for (kind, ns) in &list.prices {
            let sane = (0.0..=1e9).contains(ns);
            ensure!(sane, "`prices.{kind}` must be from 0 to 1000000000, not {ns}");
        }
        Ok(list)
    }
}
