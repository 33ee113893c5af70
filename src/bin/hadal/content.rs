//! Which pack a command runs on: the built-in one, that with mods on top, or a packed file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use hadal_forge::{Compiled, Diagnostics, PackBytes, Sources};
use hadal_pack::Pack;

use crate::console;

const MAX_PACK_BYTES: u64 = 64 << 20;

/// The flags that every command takes.
#[derive(Debug, Default, clap::Args)]
pub struct Folders {
    /// Lay a mod's folder over the game; may be repeated. Or give one file from `mod pack`
    #[arg(long = "mod", value_name = "DIR", global = true)]
    pub mods: Vec<PathBuf>,
    /// Keep settings, scores and replays here
    #[arg(long, value_name = "DIR", global = true)]
    pub data_dir: Option<PathBuf>,
}

/// The bytes of a pack.
#[derive(Debug)]
pub enum Content {
    BuiltIn,
    Other(PackBytes),
}

impl Content {
    pub fn load(mods: &[PathBuf]) -> anyhow::Result<Self> {
        match mods {
            [] => Ok(Self::BuiltIn),
            [file] if file.is_file() => read_pack(file).with_context(|| file.display().to_string()),
            _ => Ok(Self::from_sources(&sources(mods)?)?),
        }
    }

    /// Compiles `sources`, and prints the warnings.
    pub fn from_sources(sources: &Sources) -> Result<Self, Diagnostics> {
        let Compiled { bytes, warnings, .. } = hadal_forge::compile(sources, hadal::POWER_NAMES)?;
        warnings.iter().for_each(console::note);
        Ok(Self::Other(bytes))
    }

    pub fn pack(&self) -> anyhow::Result<Pack<'_>> {
        Ok(match self {
            Self::BuiltIn => hadal::assets::pack()?,
            Self::Other(bytes) => Pack::open(bytes)?,
        })
    }
}

/// The built-in game's files, with each mod's on top.
pub fn sources(mods: &[PathBuf]) -> Result<Sources, Diagnostics> {
    let mut sources = Sources::default();
    sources.add_layer("built-in", hadal::assets::SOURCES.iter().copied());
    mods.iter().try_for_each(|folder| sources.add_folder(folder))?;
    Ok(sources)
}

fn read_pack(path: &Path) -> anyhow::Result<Content> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_PACK_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_PACK_BYTES {
        bail!("a pack may be at most {} MiB", MAX_PACK_BYTES >> 20);
    }
    let content = Content::Other(bytes.as_slice().into());
    content.pack()?;
    Ok(content)
}
