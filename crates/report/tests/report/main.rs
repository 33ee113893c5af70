//! Reports, made from runs whose figures are known.

mod browser;
mod captures;
mod chromium;
mod exports;
mod figures;
mod recording;
mod verdicts;

use hadal_engine::profile::capture::{Record, Role};
use hadal_engine::profile::{Sample, Zone, ZoneInfo};
use hadal_model::{Counts, FrameCounts, Function, Target};
use hadal_report::{
    BUDGET_60_HZ_MS, Cause, CauseKind, Charge, Explanation, Mark, MarkKind, Modelled, Report, Run,
    png,
};
use serde_json::Value;

/// A capture of 100 frames, in which frame `n` takes `n + 1` tenths of a millisecond.
fn records(zone: &str) -> Vec<Record<'_>> {
    let counter = |name, role, capacity| Record::Counter { name, role, capacity };
    let mut records = vec![
        Record::Start { ticks_per_second: 100_000, machine: "a board" },
        Record::Zone(zone),
        Record::Zone("draw"),
        counter("fish", Role::Pool, 256),
        counter("particles", Role::Pool, 16),
        counter("particles", Role::Refusals, 0),
        counter("spawns", Role::Spawns, 0),
        counter("allocations", Role::Allocations, 0),
        Record::Region { name: "fish", bytes: 4096 },
    ];
    records.extend((1..=100).map(|n| {
        let mut sample = Sample::EMPTY;
        sample.ticks[..2].copy_from_slice(&[n * 2, n * 8]);
        sample.counters[..5].copy_from_slice(&[n, 16, 2, 3, u32::from(n == 7)]);
        Record::Frame(sample)
    }));
    records
}

fn timed(name: &str) -> Run {
    let mut run = Run::named(name);
    records(name).into_iter().for_each(|record| run.push(record).unwrap());
    run
}

fn modelled(name: &str, instructions: u64) -> Report {
    let target = Target::parse(include_str!("../../../../tools/model/targets/vita.toml")).unwrap();
    let mut frame = FrameCounts::default();
    frame[1] = Counts { instructions, ..Counts::default() };
    let model = Some(Modelled { target, frames: vec![frame; 100] });
    let functions = vec![Function { name: format!("{name}::paint"), ms: 1.5, instructions: 9.0 }];
    Report::new(Run { model, functions, ..timed(name) }, BUDGET_60_HZ_MS).unwrap()
}

/// The frames of [`estimated`] that are dear. Each is charged to a sprite of its own.
const SPIKES: [usize; 2] = [400, 900];

/// Frames of 5 ms, in which `name` is a zone inside `draw`, but for 20 ms and 30 ms at [`SPIKES`].
fn estimated(name: &str, frames: usize) -> Report {
    let mut run = Run { is_estimated: true, spawn_us: Some(0.75), ..timed(name) };
    run.samples = vec![run.samples[49]; frames];
    let cause =
        |kind, name: &str, file: &str| Cause { kind, name: name.into(), file: Some(file.into()) };
    let causes = vec![
        cause(CauseKind::Backdrop, "reef", "backdrops/reef.toml"),
        cause(CauseKind::Pattern, name, name),
        cause(CauseKind::Sprite, "eel", "sprites/eel.png"),
        cause(CauseKind::Sprite, "whale", "sprites/whale.png"),
    ];
    let charge = |cause, ms| Charge { cause, ms };
    let none = Charge::default();
    let mut charges = vec![[charge(0, 2.0), charge(1, 0.5), none, none, none, none]; frames];
    for (frame, (cause, ms)) in SPIKES.into_iter().zip([(2, 15), (3, 25)]) {
        run.samples[frame].ticks[1] += 100 * ms;
        charges[frame].rotate_right(1);
        charges[frame][0] = charge(cause, ms as f32);
    }
    let marks = [
        (0, MarkKind::Stage, "Shallows"),
        (100, MarkKind::Flare, ""),
        (300, MarkKind::Attack, name),
        (600, MarkKind::Stage, "Depths"),
        (700, MarkKind::Death, ""),
        (890, MarkKind::Bomb, ""),
    ];
    let marks = marks.map(|(frame, kind, label)| Mark { frame, kind, label: label.into() }).into();
    let mut report = Report::new(run, BUDGET_60_HZ_MS).unwrap();
    let picture = png(&vec![0x10_2840; 480 * 272]).unwrap();
    let pictures = report.frames_to_picture().into_iter().map(|it| (it, picture.clone())).collect();
    report.explain(Explanation { causes, charges, marks, pictures });
    report.describe_zones(&[
        ZoneInfo { name: "draw", description: "All painting.", parent: None },
        ZoneInfo { name, description: name, parent: Some(Zone(0)) },
    ]);
    report
}

fn parsed(report: &Report) -> Value {
    serde_json::from_str(&report.json().unwrap()).unwrap()
}
