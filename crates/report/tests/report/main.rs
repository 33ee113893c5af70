//! Reports, made from runs whose figures are known.

mod browser;
mod captures;
mod figures;

use hadal_engine::profile::Sample;
use hadal_engine::profile::capture::{Record, Role};
use hadal_model::{Counts, FrameCounts, Target};
use hadal_report::{BUDGET_60_HZ_MS, Modelled, Report, Run};

/// A capture of 100 frames, in which frame `n` takes `n + 1` tenths of a millisecond.
fn records(zone: &str) -> Vec<Record<'_>> {
    let counter = |name, role, capacity| Record::Counter { name, role, capacity };
    let mut records = vec![
        Record::Start { ticks_per_second: 100_000, machine: "a board" },
        Record::Zone(zone),
        Record::Zone("draw"),
        counter("fish", Role::Pool, 256),
        counter("crabs", Role::Pool, 16),
        counter("crabs", Role::Refusals, 0),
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
    Report::new(Run { model, ..timed(name) }, BUDGET_60_HZ_MS).unwrap()
}
