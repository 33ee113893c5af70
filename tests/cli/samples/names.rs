//! What stored files refer to and do not carry: assets by name, and list entries by their place.

use std::collections::BTreeSet;
use std::fmt::Debug;

use hadal::assets::SOURCES;
use hadal::stored::{Contest, Scoring};
use hadal::{Command, Difficulty, Mode, POWER_NAMES, SceneId, Switch};
use hadal_engine::input::Button;
use strum::VariantArray;
use toml::de::DeTable;

/// In these folders a TOML file's entries have the names, and not the file.
const FOLDERS_OF_ENTRIES: [&str; 8] =
    ["breeds", "bullets", "palettes", "pickups", "ships", "sounds", "sprites", "weapons"];

fn placed(list: &str, entries: impl IntoIterator<Item = impl Debug>) -> Vec<String> {
    (0..).zip(entries).map(|(place, entry)| format!("{list} {place:03} {entry:?}")).collect()
}

/// One line for each.
pub fn all() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (path, bytes) in SOURCES {
        let Some((folder, _)) = path.split_once('/') else { continue };
        let (stem, extension) = path.rsplit('/').next().unwrap().rsplit_once('.').unwrap();
        if extension == "toml" && FOLDERS_OF_ENTRIES.contains(&folder) {
            let table = DeTable::parse(str::from_utf8(bytes).unwrap()).unwrap();
            names.extend(table.get_ref().keys().map(|key| format!("{folder} {}", key.get_ref())));
        } else {
            names.insert(format!("{folder} {stem}"));
        }
    }
    let rules = hadal::assets::pack().unwrap().rules;
    names.extend(rules.clips.clips.iter().map(|clip| format!("clips {:?}", clip.name)));
    names.extend(POWER_NAMES.iter().map(|name| format!("powers {name}")));
    let lists = [
        placed("button", Button::VARIANTS),
        placed("command", Command::VARIANTS),
        placed("contest", Contest::VARIANTS),
        placed("difficulty", Difficulty::VARIANTS),
        placed("mode", (0..).map_while(Mode::from_repr)),
        placed("scene", SceneId::VARIANTS),
        placed("scoring", Scoring::VARIANTS),
        placed("ship", rules.ships.iter().map(|ship| ship.title.as_str())),
        placed("switch", Switch::VARIANTS),
    ];
    names.extend(lists.concat());
    names
}
