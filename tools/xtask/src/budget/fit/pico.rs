//! The Pico 2's prices, from its own model's samples of the campaign on Normal.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use hadal_model::PriceList;

use super::{KINDS, LeastSquares, counts};
use crate::budget::tools::build_program;
use crate::game::HADAL;
use crate::port::pico2::bench::{self, SlowFrame};
use crate::process::{command, root};

/// The campaign has little or none of some kinds. So each also has one made-up frame, with as much of
/// it as takes a Vita this long, that takes a Pico as many times longer as its part of a frame does.
const PRIOR_MS: f64 = 0.3;
/// For a kind that the Vita prices with another.
const LEAST_PRIOR_MS: f64 = 1e-5;

/// The model has three parts to a frame: all of the tick, recording, and painting.
fn part_of(zone: &str) -> Option<usize> {
    match zone {
        "record" => Some(1),
        "raster" => Some(2),
        // The second core scales a picture while the first ticks.
        "present" => None,
        _ => Some(0),
    }
}

pub fn gather(folder: &Path) -> Result<(Vec<String>, LeastSquares)> {
    let mut frames = BTreeMap::new();
    for log in bench::sample_normal()? {
        frames.extend(bench::read_slow(&log)?.into_iter().map(|it| (it.index, it)));
    }
    let file = folder.join("counts.csv");
    let mut estimate = command(build_program(HADAL)?);
    estimate.args("profile --scenario campaign --difficulty normal --estimate --counts".split(' '));
    crate::budget::reports::run(estimate.arg(&file))?;

    let (mut fit, mut parts, mut sums) = (LeastSquares::new(KINDS), [None; KINDS], [[0.0; 2]; 3]);
    let kinds = counts::read(&file, |index, zones| {
        let Some(SlowFrame { parts_ms, .. }) = frames.get(&index) else { return };
        for (part, &ms) in parts_ms.iter().enumerate() {
            let own = zones.iter().filter(|zone| part_of(&zone.name) == Some(part));
            let work = Vec::from_iter(own.clone().flat_map(|zone| zone.work.iter().copied()));
            work.iter().for_each(|&(kind, _)| parts[kind] = Some(part));
            fit.add(&work, ms, 1.0);
            sums[part] = [sums[part][0] + ms, sums[part][1] + own.map(|zone| zone.ms).sum::<f64>()];
        }
    })?;
    let vita = PriceList::load(&root().join(crate::budget::VITA))?.prices;
    for (kind, name) in kinds.iter().enumerate() {
        let [pico_ms, vita_ms] = sums[parts[kind].unwrap_or(0)];
        let ms = vita.get(name).map_or(0.0, |ns| ns / 1e6).max(LEAST_PRIOR_MS);
        let times = if name == "presented_bands" { 0.0 } else { pico_ms / vita_ms };
        fit.add(&[(kind, PRIOR_MS / ms)], PRIOR_MS * times, 1.0);
    }
    Ok((kinds, fit))
}
