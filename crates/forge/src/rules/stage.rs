//! Stages: one TOML file each, whose events become one sorted timeline.

use std::collections::BTreeMap;

use hadal_pack::Name;
use hadal_pack::rules::{Action, Caption, Current, Event, Stage};

use super::{
    Names, Tables, label, min_difficulty, name_among, overflows, point, ticks_within, wave,
};
use crate::names::at_most;
use crate::{Diagnostics, Fields, Sources, Value, append};

const MAX_STAGES: usize = 128;
const MAX_SECONDS: f64 = 7200.0;

pub(super) fn compile_all(
    sources: &Sources,
    names: &Names<'_>,
    tables: &mut Tables,
    diagnostics: &mut Diagnostics,
) {
    let mut numbers = BTreeMap::new();
    let files = sources.files("stages", "toml", diagnostics);
    for (name, file) in at_most(MAX_STAGES, "stages", files, |it| &it.1.place, diagnostics) {
        let entry = Value::parse(file, diagnostics);
        let mut fields = entry.fields(diagnostics);
        let stage = stage(&name, &mut fields, names, tables);
        // A later release may take a number that a mod has, so two layers may share one.
        let place = (file.layer, stage.number);
        if let Some(other) = numbers.insert(place, file).filter(|_| stage.number > 0) {
            fields.error("number", format!("{} is also stage {}", other.place, stage.number));
        }
        drop(fields);
        tables.stages.push(stage);
        if overflows(tables, &file.place, diagnostics) {
            return;
        }
    }
    tables.stages.sort_by_key(|stage| (stage.number == 0, stage.number));
}

fn stage(name: &str, fields: &mut Fields<'_>, names: &Names<'_>, tables: &mut Tables) -> Stage {
    fields.require(&["title", "backdrop"]);
    let mut events: Vec<_> =
        settings(fields, names).map(|action| Event::new(0, 0, action)).collect();
    let mut clock_ticks = 0;
    for entry in fields.list("event") {
        event(&mut entry.fields(fields.diagnostics), &mut clock_ticks, names, tables, &mut events);
        if size_of_val(events.as_slice()) > hadal_pack::rules::MAX_RULES_BYTES {
            break;
        }
    }
    events.sort_by_key(|event| event.tick);
    let mut stage = Stage {
        name: Name::of(name),
        title: label(fields, "title"),
        subtitle: label(fields, "subtitle"),
        number: fields.integer("number", 1..=99).unwrap_or(0),
        events: append(&mut tables.events, events),
        end_ticks: 0,
        end_kills: 0,
        end_deaths: 0,
    };
    if let Some(end) = fields.value("end") {
        let mut end = end.fields(fields.diagnostics);
        stage.end_ticks = ticks_within(&mut end, "seconds", MAX_SECONDS).unwrap_or(0);
        stage.end_kills = end.integer("kills", 1..=u16::MAX).unwrap_or(0);
        stage.end_deaths = end.integer("deaths", 1..=99).unwrap_or(0);
    }
    stage
}

/// What a stage can set at its start and change in an event.
fn settings(fields: &mut Fields<'_>, names: &Names<'_>) -> impl Iterator<Item = Action> + use<> {
    let songs = names.audio.songs.iter().map(|song| (song.as_str(), Name::of(song)));
    let settings = [
        name_among(fields, "backdrop", "backdrop", &names.graphics.backdrops).map(Action::Backdrop),
        fields.one_of("music", "song", songs.chain([("none", Name::NONE)])).map(Action::Music),
        fields.fixed("scroll", 0.0..=16.0).map(Action::Scroll),
        fields.integer("lamp", 0..=480).map(Action::Lamp),
    ];
    settings.into_iter().flatten()
}

fn event(
    fields: &mut Fields<'_>,
    clock_ticks: &mut u32,
    names: &Names<'_>,
    tables: &mut Tables,
    events: &mut Vec<Event>,
) {
    match (ticks_within(fields, "at", MAX_SECONDS), ticks_within(fields, "after", MAX_SECONDS)) {
        (Some(_), Some(_)) => fields.error("after", "give `at` or `after`, not both"),
        (Some(at), None) => *clock_ticks = at,
        (None, after) => *clock_ticks = clock_ticks.saturating_add(after.unwrap_or(0)),
    }
    let mut actions: Vec<_> = settings(fields, names).map(|action| (0, action)).collect();
    if fields.flag("alarm") == Some(true) {
        actions.push((0, Action::Alarm));
    }
    if fields.value("caption").is_some() {
        actions.push((0, Action::Caption(tables.captions.len() as u16)));
        tables.captions.push(Caption(label(fields, "caption")));
    }
    if let Some(entry) = fields.value("current") {
        actions.push((0, Action::Current(tables.currents.len() as u16)));
        tables.currents.push(current(&mut entry.fields(fields.diagnostics)));
    }
    if fields.value("breed").is_some() {
        actions.extend(wave::unroll(fields, names, &tables.breeds));
    }
    let difficulty = min_difficulty(fields);
    events.extend(actions.into_iter().map(|(later_ticks, action)| {
        Event::new(clock_ticks.saturating_add_signed(later_ticks), difficulty, action)
    }));
}

fn current(fields: &mut Fields<'_>) -> Current {
    fields.require(&["pull", "seconds"]);
    Current {
        pull: fields.fixed_pair("pull", -0.5..=0.5).unwrap_or_default(),
        from_px: point(fields, "from").unwrap_or([0, 0]),
        to_px: point(fields, "to").unwrap_or([480, 272]),
        ticks: ticks_within(fields, "seconds", MAX_SECONDS).unwrap_or(0),
    }
}
