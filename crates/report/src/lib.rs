//! Frame-budget reports: a profiler's capture in; text, HTML, JSON, CSV and a Chrome trace out.
//!
//! It knows no game: zones, pools and counters are whatever the capture declares. Names stay text
//! in every output, and every output says which [`Method`] made it.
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
mod clock;
mod colours;
mod csv;
mod explanation;
mod explorer;
mod moments;
mod page;
mod picture;
mod plots;
mod proof;
mod recorder;
mod run;
mod serial_log;
mod spawn_cost;
mod summary;
mod text;
mod trace;
mod verdict;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hadal_engine::profile::ZoneInfo;

pub use baseline::Baseline;
use baseline::{Comparison, GROWTH_LIMIT_PERCENT};
pub use clock::{CLOCK, follow_zone};
pub use explanation::{CHARGES_PER_FRAME, Cause, CauseKind, Charge, Explanation, Mark, MarkKind};
#[doc(inline)]
pub use hadal_model::allocations;
pub use picture::png;
pub use recorder::Recorder;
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
    /// Each frame's time.
    times_ms: Vec<f64>,
    /// Each zone's parent. None is its own ancestor.
    parents: Vec<Option<usize>>,
    explanation: Explanation,
    /// The figures: what `report.json` holds.
    pub summary: Summary,
    /// PNG files of the summary's median and worst frames.
    pub screenshots: [Option<Vec<u8>>; 2],
}

impl Report {
    /// Judges `run` against `budget_ms`. It must have a frame.
    pub fn new(run: Run, budget_ms: f64) -> Result<Self> {
        let frames = run.samples.len();
        ensure!(frames > 0, "there are no frames to report on");
        ensure!(budget_ms > 0.0 && budget_ms.is_finite(), "the budget must be a positive time");
        ensure!(
            run.model.as_ref().is_none_or(|model| model.frames.len() == frames),
            "the model and the capture disagree on the number of frames"
        );
        let times_ms = run.frames_ms();
        Ok(Self {
            summary: Summary::new(&run, &times_ms, budget_ms),
            parents: vec![None; run.zones.len()],
            explanation: Explanation::default(),
            screenshots: [None, None],
            times_ms,
            run,
        })
    }

    /// Explains the zones, and nests them in the trace. Nothing changes if the run has a zone that
    /// `known` does not, since it is then of another game.
    pub fn describe_zones(&mut self, known: &[ZoneInfo<'_>]) {
        let names = &self.run.zones;
        let infos = names.iter().map(|name| known.iter().find(|info| info.name == name));
        let Some(infos) = infos.collect::<Option<Vec<_>>>() else { return };
        self.parents.fill(None);
        for (zone, info) in infos.into_iter().enumerate() {
            let parent = info.parent.and_then(|parent| known.get(usize::from(parent.0)));
            let parent =
                parent.and_then(|parent| names.iter().position(|name| name == parent.name));
            let is_loop =
                std::iter::successors(parent, |&it| self.parents[it]).any(|it| it == zone);
            self.parents[zone] = parent.filter(|_| !is_loop);
            self.summary.zones[zone].parent = self.parents[zone].map(|it| names[it].clone());
            self.summary.zones[zone].description = info.description.to_owned();
        }
    }

    fn zones_in(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.parents.len()).filter(move |&zone| self.parents[zone] == parent)
    }

    /// A zone's self time in a frame, or 0 if there is no such frame or zone.
    pub fn zone_ms(&self, frame: usize, zone: usize) -> f64 {
        let exists = frame < self.run.samples.len() && zone < self.run.zones.len();
        if exists { self.run.zone_ms(frame, zone) } else { 0.0 }
    }

    /// The frames whose pictures the page shows, if it is given them: the median one and the ten
    /// worst, each once, in rising order.
    pub fn frames_to_picture(&self) -> Vec<usize> {
        let worst = self.summary.worst_frames.iter().map(|it| it.frame);
        Vec::from_iter(BTreeSet::from_iter(worst.chain([self.summary.median_frame])))
    }

    /// Adds the culprits, the marks and the pictures. Pictures that it already has are kept.
    pub fn explain(&mut self, mut explanation: Explanation) {
        let earlier = std::mem::take(&mut self.explanation.pictures);
        explanation.pictures = earlier.into_iter().chain(explanation.pictures).collect();
        explanation.marks.sort_by_key(|mark| mark.frame);
        let summary = &mut self.summary;
        let (backdrops, others): (Vec<_>, _) = (explanation.culprits(summary.worst_frame))
            .partition(|culprit| culprit.cause.kind == CauseKind::Backdrop);
        (summary.backdrop, summary.culprits) = (backdrops.into_iter().next(), others);
        for worst in &mut summary.worst_frames {
            worst.place = explanation.place(worst.frame);
            worst.culprit = explanation.culprits(worst.frame).next();
        }
        for (png, frame) in
            self.screenshots.iter_mut().zip([summary.median_frame, summary.worst_frame])
        {
            *png = explanation.pictures.get(&frame).cloned().or(png.take());
        }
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

    /// Whether the run is [within the budget](Summary::within_budget), and the baseline's gate holds.
    pub fn passes(&self) -> bool {
        self.summary.within_budget && !self.summary.baseline.as_ref().is_some_and(|c| c.regressed)
    }

    /// The summary as JSON.
    pub fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(&self.summary)? + "\n")
    }

    /// Writes `report.html`, `report.json`, `frames.csv`, `trace.json` and `frames.svg`.
    pub fn write(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let save = |name: &str, fill: &dyn Fn(&mut BufWriter<File>) -> io::Result<()>| {
            let path = folder.join(name);
            let write = || {
                let mut out = BufWriter::with_capacity(1 << 16, File::create(&path)?);
                fill(&mut out)?;
                out.flush()
            };
            write().with_context(|| format!("cannot write {}", path.display()))
        };
        for (name, text) in [
            ("report.html", self.html()?),
            ("report.json", self.json()?),
            ("frames.svg", self.main_chart()?),
        ] {
            save(name, &|out| out.write_all(text.as_bytes()))?;
        }
        save("frames.csv", &|out| self.write_csv(out))?;
        save("trace.json", &|out| self.write_trace(out))
    }
}

/// The text that `write` makes.
fn in_memory(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a Vec takes every write");
    String::from_utf8(bytes).expect("only text was written")
}
