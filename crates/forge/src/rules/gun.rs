//! Guns: each runs a pattern or releases an enemy.

use hadal_pack::patterns::PatternId;
use hadal_pack::rules::{BreedId, Gun};
use hadal_pack::{Name, Span};

use super::{
    Names, Tables, angle, family, min_difficulty, name_among, point, short_list, ticks, turns,
};
use crate::{Fields, append};

pub(super) fn compile_list(
    fields: &mut Fields<'_>,
    key: &'static str,
    names: &Names<'_>,
    tables: &mut Tables,
) -> Span {
    let guns: Vec<_> = short_list(fields, key)
        .iter()
        .map(|entry| gun(&mut entry.fields(fields.diagnostics), names, tables))
        .collect();
    append(&mut tables.guns, guns)
}

fn gun(fields: &mut Fields<'_>, names: &Names<'_>, tables: &mut Tables) -> Gun {
    match (fields.value("pattern"), fields.value("release")) {
        (Some(_), None) => fields.require(&["bullet"]),
        (None, Some(_)) => {}
        _ => fields.error("release", "a gun needs either `pattern` or `release`"),
    }
    let from = fields.text("from").map(family::part_name);
    tables.gun_carriers.extend(from.zip(fields.value("from").cloned()));
    Gun {
        from: from.unwrap_or(Name::NONE),
        pattern: fields
            .one_of("pattern", "pattern", &names.patterns)
            .copied()
            .unwrap_or(PatternId::NONE),
        look: fields.one_of("bullet", "bullet", &names.looks).copied().unwrap_or(0),
        breed: names.breed(fields, "release").unwrap_or(BreedId::NONE),
        offset_px: point(fields, "offset").unwrap_or_default(),
        direction: angle(fields, "direction").unwrap_or(turns(0.75)),
        mirror: fields.flag("mirror").unwrap_or(false).into(),
        delay_ticks: ticks(fields, "delay").unwrap_or(0),
        rest_ticks: ticks(fields, "rest").unwrap_or(0),
        clip: names.clip(fields, "clip"),
        sound: name_among(fields, "sound", "sound", &names.audio.sounds).unwrap_or(Name::NONE),
        min_difficulty: min_difficulty(fields),
        anywhere: fields.flag("anywhere").unwrap_or(false).into(),
    }
}
