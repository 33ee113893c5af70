//! Frame-budget reports: a profiler's capture in; text, HTML, JSON, CSV and a Chrome trace out.
//!
//! It knows no game: zones, pools and counters are whatever the capture declares. Names stay text
//! in every output, and every modelled time says that it is one.
//!
//! A [`Recorder`] measures a game on this machine, and [`Run::load`] reads a capture from another.
//!
//! ```
//! use hadal_engine::profile::{Profiler, Zone, capture::Record};
//! use hadal_report::{BUDGET_60_HZ_MS, Recorder};
//!
//! let mut profiler = Profiler::new();
//! let mut recorder = Recorder::start("my game", [Record::Zone("tick")], &mut profiler)?;
//! for _ in 0..60 {
//!     profiler.enter(Zone(0));
//!     profiler.leave();
//!     profiler.end_frame();
//!     recorder.frame(&profiler, &[]);
//! }
//! let report = recorder.finish(BUDGET_60_HZ_MS)?;
//! assert_eq!(report.summary.frames, 60);
//! # let folder = tempfile::tempdir()?;
//! report.write(folder.path())?;
//! assert!(folder.path().join("report.html").is_file());
//! # Ok::<(), anyhow::Error>(())
//! ```

mod baseline;
mod chart;
mod explanation;
mod export;
mod page;
mod plots;
mod proof;
mod recorder;
mod run;
mod summary;
mod text;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub use baseline::Baseline;
use baseline::{Comparison, GROWTH_LIMIT_PERCENT};
pub use explanation::{CHARGES_PER_FRAME, Cause, CauseKind, Charge, Explanation, Mark, MarkKind};
#[doc(inline)]
pub use hadal_model::allocations;
pub use recorder::{CLOCK, Recorder, png};
pub use run::Run;
use run::{Counter, Region};
pub use summary::{Method, Percentiles, Summary};
// For the Vita model, whose other parts are not published.
#[doc(hidden)]
pub use {
    proof::{Cost, Proof},
    run::Modelled,
};

/// One frame at 60 Hz.
pub const BUDGET_60_HZ_MS: f64 = 1000.0 / 60.0;

/// A run and what it shows. Its `Display` is the summary for a terminal.
#[derive(Debug)]
pub struct Report {
    run: Run,
    explanation: Explanation,
    /// The figures: what `report.json` holds.
    pub summary: Summary,
    /// PNG files of the summary's median and worst frames.
    pub screenshots: [Option<Vec<u8>>; 2],
}

impl Report {
    /// Judges `run` against `budget_ms`. It must have a frame.
    pub fn new(run: Run, budget_ms: f64) -> Result<Self> {
        let summary = Summary::new(&run, budget_ms)?;
        Ok(Self { summary, run, explanation: Explanation::default(), screenshots: [None, None] })
    }

    /// A zone's self time in a frame, or 0 if there is no such frame or zone.
    pub fn zone_ms(&self, frame: usize, zone: usize) -> f64 {
        let exists = frame < self.run.samples.len() && zone < self.run.zones.len();
        if exists { self.run.zone_ms(frame, zone) } else { 0.0 }
    }

    /// The frames whose pictures the page shows, if it is given them.
    pub fn frames_to_picture(&self) -> Vec<usize> {
        vec![self.summary.median_frame, self.summary.worst_frame]
    }

    /// Adds the culprits, the marks and the pictures.
    pub fn explain(&mut self, explanation: Explanation) {
        let summary = &mut self.summary;
        let (backdrops, others): (Vec<_>, _) = (explanation.culprits(summary.worst_frame))
            .partition(|culprit| culprit.cause.kind == CauseKind::Backdrop);
        (summary.backdrop, summary.culprits) = (backdrops.into_iter().next(), others);
        self.screenshots = [summary.median_frame, summary.worst_frame]
            .map(|frame| explanation.pictures.get(&frame).cloned());
        self.explanation = explanation;
    }

    /// Tells its reader something that they should know before trusting its figures.
    pub fn note(&mut self, note: String) {
        self.summary.notes.push(note);
    }

    /// Sets this run beside an earlier one.
    pub fn compare(&mut self, baseline: &Baseline) -> Result<()> {
        self.summary.baseline = Some(baseline.compare(&self.summary)?);
        Ok(())
    }

    /// Whether every frame is within the budget, and the baseline's gate holds.
    pub fn passes(&self) -> bool {
        self.summary.within_budget && !self.summary.baseline.as_ref().is_some_and(|c| c.regressed)
    }

    /// Writes `report.html`, `report.json`, `frames.csv`, `trace.json` and `frames.svg`.
    pub fn write(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let save = |name: &str, text: String| {
            let path = folder.join(name);
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
        };
        save("report.html", self.html()?)?;
        save("report.json", self.json()?)?;
        save("frames.csv", self.csv())?;
        save("trace.json", self.trace())?;
        save("frames.svg", self.main_chart()?)
    }
}
