//! An earlier `report.json`, and what has changed since.
//! Only instruction counts gate a build: they repeat exactly, and clocks do not.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::run::{decode_text, read_at_most};
use crate::summary::FORMAT_VERSION;
use crate::{Method, Percentiles, Summary};

/// By how much instructions per frame may grow before the gate fails.
pub const GROWTH_LIMIT_PERCENT: f64 = 3.0;
const MAX_FILE_BYTES: u64 = 4 << 20;

/// The parts of a `report.json` that are compared.
#[derive(Debug, Deserialize)]
pub struct Baseline {
    name: String,
    machine: String,
    /// Release 0.1.0 wrote none.
    method: Option<Method>,
    frames: usize,
    frame_ms: Percentiles,
    zones: Vec<Zone>,
    model: Option<Model>,
}

#[derive(Debug, Deserialize)]
struct Zone {
    name: String,
    self_ms: Percentiles,
}

#[derive(Debug, Deserialize)]
struct Model {
    instructions_per_frame: f64,
}

/// One figure, then and now.
#[derive(Debug, Serialize)]
pub struct Change {
    /// The figure, with its unit.
    pub name: String,
    /// In the baseline.
    pub before: f64,
    /// In this run.
    pub after: f64,
    /// Growth, unless it was zero before.
    pub percent: Option<f64>,
}

/// A run beside its baseline.
#[derive(Debug, Serialize)]
pub struct Comparison {
    /// What the baseline was a run of.
    pub against: String,
    /// Whether that is another scene, length or machine.
    pub differs_in_kind: bool,
    /// Whether instructions per frame grew by more than the limit.
    pub regressed: bool,
    /// The figures.
    pub changes: Vec<Change>,
}

impl Change {
    fn new(name: impl Into<String>, before: f64, after: f64) -> Self {
        let percent = (before > 0.0).then(|| (after - before) * 100.0 / before);
        Self { name: name.into(), before, after, percent }
    }
}

impl Baseline {
    /// Reads a `report.json` of at most 4 MiB.
    pub fn load(path: &Path) -> Result<Self> {
        read_at_most(path, MAX_FILE_BYTES)
            .and_then(|bytes| Self::parse(&decode_text(&bytes)))
            .with_context(|| format!("cannot use the baseline {}", path.display()))
    }

    /// Reads the text of a `report.json`.
    pub fn parse(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = serde_json::from_str(json).context("it is no report.json")?;
        ensure!(version == FORMAT_VERSION, "its version is {version}, not {FORMAT_VERSION}");
        serde_json::from_str(json).context("it is no report.json")
    }

    pub(crate) fn compare(&self, now: &Summary) -> Result<Comparison> {
        let implied = if self.model.is_some() { Method::Emulated } else { Method::Measured };
        let [then, this] = [self.method.unwrap_or(implied), now.method].map(Method::name);
        ensure!(
            then == this,
            "the baseline is {then} and this run is {this}, so they cannot be compared"
        );
        let (mut changes, mut regressed) = (Vec::new(), false);
        if let Some((before, after)) = self.model.as_ref().zip(now.model.as_ref()) {
            let (before, after) = (before.instructions_per_frame, after.instructions_per_frame);
            regressed = after * 100.0 > before * (100.0 + GROWTH_LIMIT_PERCENT);
            changes.push(Change::new("instructions per frame", before, after));
        }
        let (before, after) = (self.frame_ms, now.frame_ms);
        changes.extend([
            Change::new("frame p50, ms", before.p50, after.p50),
            Change::new("frame p95, ms", before.p95, after.p95),
            Change::new("frame p99, ms", before.p99, after.p99),
            Change::new("frame max, ms", before.max, after.max),
        ]);
        for zone in &now.zones {
            let earlier = self.zones.iter().find(|earlier| earlier.name == zone.name);
            let before = earlier.map_or(0.0, |earlier| earlier.self_ms.mean);
            changes.push(Change::new(format!("{} mean, ms", zone.name), before, zone.self_ms.mean));
        }
        Ok(Comparison {
            against: format!("{}, {} frames on {}", self.name, self.frames, self.machine),
            differs_in_kind: (&self.name, self.frames, &self.machine)
                != (&now.name, now.frames, &now.machine),
            regressed,
            changes,
        })
    }
}
