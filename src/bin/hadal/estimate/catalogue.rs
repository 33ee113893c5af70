//! The names and files of content, which a pack knows only by their hashes.

use std::collections::HashMap;
use std::path::PathBuf;

use hadal_forge::Sources;
use hadal_pack::Name;
use hadal_report::{Cause, CauseKind};

use crate::content;

#[derive(Clone)]
pub struct Catalogue(HashMap<(CauseKind, u32), Cause>);

impl Catalogue {
    pub fn of(sources: &Sources) -> Self {
        let causes = sources.definitions().into_iter().map(|(folder, name, place)| {
            let kind = match folder {
                "patterns" => CauseKind::Pattern,
                "breeds" => CauseKind::Breed,
                "sprites" => CauseKind::Sprite,
                _ => CauseKind::Backdrop,
            };
            ((kind, Name::of(&name).0), Cause { kind, name, file: Some(place.to_string()) })
        });
        Self(causes.collect())
    }

    /// That of the game with `mods`. A packed mod has no sources, so only the game's names are known,
    /// and any of their files may have been replaced.
    pub fn load(mods: &[PathBuf]) -> anyhow::Result<Self> {
        let is_packed = mods.iter().any(|path| path.is_file());
        let mut catalogue = Self::of(&content::sources(if is_packed { &[] } else { mods })?);
        catalogue.0.values_mut().filter(|_| is_packed).for_each(|cause| cause.file = None);
        Ok(catalogue)
    }

    pub fn cause(&self, kind: CauseKind, name: Name) -> Cause {
        let unknown = || Cause { kind, name: format!("#{:08x}", name.0), file: None };
        self.0.get(&(kind, name.0)).cloned().unwrap_or_else(unknown)
    }
}
