//! The charts of a report, made from its frames and its proof.

use hadal_engine::profile::capture::Role;
use serde::Serialize;

use crate::chart::{Axis, Chart};
use crate::moments::worst_of_each;
use crate::{Cost, Report};

/// A longer run is shown by the worst frame of each stretch, so no spike is lost.
const MAX_COLUMNS: usize = 600;
const HISTOGRAM_BINS: usize = 50;
/// Zones that get a colour of their own in the main chart.
const NAMED_ZONES: usize = 7;
/// Classes of the style sheet.
const BLUE: &str = "c0";
const ORANGE: &str = "c3";
const GREY: &str = "rest";
const INK: &str = "c7";

#[derive(Serialize)]
pub struct Plots {
    frames: Chart,
    histogram: Chart,
    spawns: Chart,
    /// For each state of the caches, a chart of each measure.
    stores: Vec<(String, Vec<Chart>)>,
}

impl Plots {
    pub fn new(report: &Report) -> Self {
        let times = &report.times_ms;
        let spawns = report.summary.proof.as_ref().map_or(&[][..], |proof| &proof.spawns);
        let conditions = distinct(spawns.iter().map(|cost| &cost.condition));
        Self {
            frames: frames(report),
            histogram: histogram(report, times),
            spawns: spawns_against_time(report, times),
            stores: conditions
                .into_iter()
                .map(|name| (name.clone(), stores(spawns, name)))
                .collect(),
        }
    }
}

/// Each value once, in order of first appearance.
pub fn distinct<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for value in values {
        if !seen.contains(&value) {
            seen.push(value);
        }
    }
    seen
}

fn time_title(report: &Report) -> String {
    report.summary.unit() + if report.summary.modelled { ", slow end" } else { "" }
}

/// The main chart: zones stacked up to the frame's time, against the budget.
pub fn frames(report: &Report) -> Chart {
    let Report { run, summary, times_ms: times, .. } = report;
    let stretch = times.len().div_ceil(MAX_COLUMNS);
    let columns: Vec<_> =
        (0..times.len()).step_by(stretch).zip(worst_of_each(times, stretch)).collect();
    let steps = |level: &dyn Fn(usize) -> f64| -> Vec<_> {
        let edges = |first: usize| [first, times.len().min(first + stretch)];
        let step = |&(first, frame)| edges(first).map(|x| (x as f64, level(frame)));
        columns.iter().flat_map(step).collect()
    };
    let y = Axis::up_to(&time_title(report), summary.frame_ms.max.max(summary.budget_ms));
    let mut chart =
        Chart::new("Frame time by zone", Axis::counting("frame", times.len() as f64), y);
    let share = |zone: usize| summary.zones[zone].share_percent;
    let mut zones: Vec<_> = (0..run.zones.len()).filter(|&zone| share(zone) > 0.0).collect();
    zones.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
    if zones.len() > NAMED_ZONES {
        chart.area("the rest", GREY, &steps(&|frame| times[frame]));
    }
    for (rank, &zone) in zones.iter().enumerate().take(NAMED_ZONES).rev() {
        let top = |frame| zones[..=rank].iter().map(|&zone| run.zone_ms(frame, zone)).sum();
        chart.area(&run.zones[zone], &summary.zones[zone].colour, &steps(&top));
    }
    if let Some(fast) = run.model.as_ref().map(|model| model.fast_ms()) {
        chart.line("whole frame, fast end", INK, &steps(&|frame| fast[frame]));
    }
    chart.marks(&report.explanation.marks);
    chart.limit(budget_label(report), summary.budget_ms);
    chart
}

fn budget_label(report: &Report) -> String {
    format!("budget {:.2} ms", report.summary.budget_ms)
}

fn histogram(report: &Report, times: &[f64]) -> Chart {
    let x = Axis::up_to(&time_title(report), report.summary.frame_ms.max);
    let mut bins = [[0.0; HISTOGRAM_BINS]; 2];
    for &ms in times {
        let bin = ((ms / x.end() * HISTOGRAM_BINS as f64) as usize).min(HISTOGRAM_BINS - 1);
        bins[0][bin] += 1.0;
        bins[1][bin] += f64::from(ms > report.summary.budget_ms);
    }
    let y = Axis::up_to("frames", bins[0].into_iter().fold(5.0, f64::max));
    let mut chart = Chart::new("How frame times spread", x, y);
    chart.bars("within budget", BLUE, &bins[0]);
    if report.summary.missed_frames > 0 {
        chart.bars("missed", ORANGE, &bins[1]);
    }
    chart
}

fn spawns_against_time(report: &Report, times: &[f64]) -> Chart {
    let spawns = (0..times.len()).map(|frame| report.run.total(frame, Role::Spawns) as f64);
    let x = Axis::up_to("spawns in the frame", spawns.clone().fold(5.0, f64::max));
    let y = Axis::up_to(&time_title(report), report.summary.frame_ms.max);
    let mut chart = Chart::new("Frame time against spawns", x, y);
    chart.dots("a frame", BLUE, spawns.zip(times.iter().copied()));
    chart.limit(budget_label(report), report.summary.budget_ms);
    chart
}

fn stores(spawns: &[Cost], condition: &str) -> Vec<Chart> {
    type Measure = (&'static str, &'static str, fn(&Cost) -> f64);
    let measures: [Measure; 4] = [
        ("Time", "modelled µs, slow end", |cost| cost.slow_us),
        ("Instructions", "per spawn", |cost| cost.instructions),
        ("L1 misses", "per spawn", |cost| cost.l1_misses),
        ("Bytes moved", "per spawn", |cost| cost.bytes_moved),
    ];
    let costs = spawns.iter().filter(|cost| cost.condition == condition);
    let plot = |(title, unit, value): Measure| {
        let y = Axis::up_to(unit, costs.clone().map(value).fold(0.0, f64::max));
        let mut chart = Chart::new(title, Axis::counting("% full", 100.0), y);
        let names = distinct(costs.clone().map(|cost| &cost.subject));
        for (colour, name) in names.into_iter().enumerate().rev() {
            let own = costs.clone().filter(|cost| &cost.subject == name);
            let points: Vec<_> = own.map(|c| (f64::from(c.occupancy_percent), value(c))).collect();
            chart.line(name, &format!("c{colour}"), &points);
        }
        chart
    };
    measures.map(plot).into()
}
