//! Keeps the frames of a game that runs on this machine, as a port would send them.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use anyhow::Context;
use hadal::{Hadal, profiling};
use hadal_engine::profile::Clock;
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_report::{BUDGET_60_HZ_MS, Report, Run};
use image::{ImageFormat, RgbImage};

use crate::console;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
const NANOSECONDS: Clock =
    Clock { now: || START.elapsed().as_nanos() as u32, ticks_per_second: 1_000_000_000 };

/// Turns the profiler on, and returns a run that waits for its frames.
pub(super) fn begin(title: &str, game: &mut Hadal<'_>) -> anyhow::Result<Run> {
    game.profiler().set_clock(NANOSECONDS);
    let build = if cfg!(debug_assertions) { ", debug build" } else { "" };
    let machine = format!("{} ({} kernels{build})", processor(), game.kernels_name());
    let (mut run, mut taken) = (Run::named(title), Vec::new());
    profiling::describe(game, &machine, |record| taken.push(run.push(record)));
    taken.into_iter().collect::<anyhow::Result<()>>()?;
    Ok(run)
}

fn processor() -> String {
    let facts = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
    model.map_or_else(|| format!("this {arch} {os} machine"), |(_, name)| name.trim().to_owned())
}

/// A screen of `0x00RRGGBB` pixels as a PNG file.
pub(super) fn png(screen: &[u32]) -> anyhow::Result<Vec<u8>> {
    let bytes = screen.iter().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8));
    let image = RgbImage::from_vec(WIDTH_PX as u32, HEIGHT_PX as u32, bytes.collect());
    let mut file = Cursor::new(Vec::new());
    image.context("the frame is incomplete")?.write_to(&mut file, ImageFormat::Png)?;
    Ok(file.into_inner())
}

/// Records live play. It cannot be played again for pictures, so it keeps the worst frame's.
pub struct Recorder {
    folder: PathBuf,
    run: Run,
    worst_ticks: u64,
    worst_screen: Vec<u32>,
}

impl Recorder {
    pub fn start(folder: &Path, game: &mut Hadal<'_>) -> anyhow::Result<Self> {
        super::make_folder(folder)?;
        Ok(Self {
            folder: folder.into(),
            run: begin("live play", game)?,
            worst_ticks: 0,
            worst_screen: Vec::new(),
        })
    }

    /// Takes the frame that has just ended, and its picture.
    pub fn frame(&mut self, game: &mut Hadal<'_>, screen: &[u32]) {
        let has_room = self.run.samples.len() < super::MAX_FRAMES as usize;
        let Some(&sample) = game.profiler().last_sample().filter(|_| has_room) else { return };
        self.run.samples.push(sample);
        let ticks = sample.ticks.into_iter().map(u64::from).sum();
        if ticks >= self.worst_ticks {
            self.worst_ticks = ticks;
            screen.clone_into(&mut self.worst_screen);
        }
    }

    /// Writes the report and prints its summary.
    pub fn finish(self) -> anyhow::Result<()> {
        let mut report = Report::new(self.run, BUDGET_60_HZ_MS)?;
        report.screenshots = [None, Some(png(&self.worst_screen)?)];
        super::write(&report, &self.folder)?;
        Ok(console::say(report.to_string().trim_end())?)
    }
}
