//! Keeps the frames of a game that runs on this machine, as a port would send them.

use anyhow::{Context, Result, ensure};
use hadal_engine::audio::FRAMES_PER_TICK;
use hadal_engine::game::Game;
use hadal_engine::profile::capture::Record;
use hadal_engine::profile::{Profiler, ZoneInfo};
use hadal_engine::raster::{Frame32, Kernels, PixelFormat};
use hadal_engine::{HEIGHT_PX, TICK_HZ, WIDTH_PX};

use crate::{CLOCK, Explanation, Report, Run, allocations, clock, moments, png};

/// Screens are kept of this many moments, since which are the worst is known only at the end.
const MAX_SCREENS: usize = 3 * moments::WORST_FRAMES;

/// Records frames as they are played, and the pictures of the worst. See the [example](crate).
#[derive(Debug)]
pub struct Recorder {
    run: Run,
    zones: &'static [ZoneInfo<'static>],
    /// In the order of their frames.
    screens: Vec<Screen>,
}

/// The worst frame of a moment.
#[derive(Debug)]
struct Screen {
    frame: usize,
    ticks: u64,
    pixels: Vec<u32>,
}

impl Recorder {
    /// Frames after this many, which is four hours, are not kept.
    pub const MAX_FRAMES: u32 = 4 * 60 * 60 * TICK_HZ;

    /// Lends `profiler` the [`CLOCK`]. `legend` names the game's zones and counters, as
    /// [`Tally::legend`](hadal_engine::profile::Tally::legend) does.
    pub fn start<'a>(
        title: &str,
        legend: impl IntoIterator<Item = Record<'a>>,
        profiler: &mut Profiler,
    ) -> Result<Self> {
        clock::lend_to(profiler);
        let build = if cfg!(debug_assertions) { ", debug build" } else { "" };
        let machine = format!("{} ({} kernels{build})", processor(), Kernels::fastest().name());
        let mut run = Run::named(title);
        run.push(Record::Start { ticks_per_second: CLOCK.ticks_per_second, machine: &machine })?;
        legend.into_iter().try_for_each(|record| run.push(record))?;
        Ok(Self { run, zones: &[], screens: Vec::new() })
    }

    /// As [`Recorder::start`], with the legend, the zones and the profiler of `game`, which must
    /// have one.
    pub fn for_game<'a>(title: &str, game: &mut impl Game<'a>) -> Result<Self> {
        let (legend, zones) = (Vec::from_iter(game.legend()), game.zone_info());
        let profiler = game.profiler().context("the game has no profiler")?;
        Ok(Self { zones, ..Self::start(title, legend, profiler)? })
    }

    /// Records up to `frames` of the game's [autoplay](Game::autoplay), with no window and no pace.
    /// Allocations are seen only under [`allocations::Counter`].
    pub fn autoplay<'a, G: Game<'a>>(game: &mut G, frames: u32) -> Result<Self> {
        ensure!(game.start_autoplay(None), "the game has no bot");
        let mut recorder = Self::for_game(G::INFO.title, game)?;
        // Not zeroes, which the system would only map in the first frame.
        let (mut screen, mut samples) = (vec![1; WIDTH_PX * HEIGHT_PX], [0; 2 * FRAMES_PER_TICK]);
        for _ in 0..frames {
            let Some(devices) = game.autoplay() else { break };
            let before = allocations::count();
            game.tick(&devices);
            game.mix(&mut samples);
            game.draw(&mut Frame32::new(&mut screen, WIDTH_PX, PixelFormat::Xrgb8888), "");
            game.end_frame(allocations::count() - before);
            if let Some(profiler) = game.profiler() {
                recorder.frame(profiler, &screen);
            }
        }
        Ok(recorder)
    }

    /// Takes the frame that `profiler` has just ended. `screen` is its picture, as for [`png()`],
    /// or empty. This allocates, so count the game's allocations first.
    pub fn frame(&mut self, profiler: &Profiler, screen: &[u32]) {
        let has_room = self.run.samples.len() < Self::MAX_FRAMES as usize;
        let Some(&sample) = profiler.last_sample().filter(|_| has_room) else { return };
        self.run.samples.push(sample);
        self.run.off_cpu_ms.push(clock::take_off_cpu_ms());
        if !screen.is_empty() {
            self.offer(sample.ticks.into_iter().map(u64::from).sum(), screen);
        }
    }

    /// Keeps the newest frame's screen if it may be among the worst.
    fn offer(&mut self, ticks: u64, screen: &[u32]) {
        let (frame, screens) = (self.run.samples.len() - 1, &mut self.screens);
        let is_near = |it: &Screen| frame - it.frame < moments::apart_frames(frame + 1);
        let rival = if screens.last().is_some_and(is_near) {
            Some(screens.len() - 1)
        } else if screens.len() == MAX_SCREENS {
            (0..MAX_SCREENS).min_by_key(|&index| screens[index].ticks)
        } else {
            None
        };
        if rival.is_none_or(|rival| ticks >= screens[rival].ticks) {
            let mut pixels = rival.map_or_else(Vec::new, |rival| screens.remove(rival).pixels);
            screen.clone_into(&mut pixels);
            screens.push(Screen { frame, ticks, pixels });
        }
    }

    /// Tells the report's reader something that they should know before trusting its figures.
    pub fn note(&mut self, note: String) {
        self.run.notes.push(note);
    }

    /// Judges the frames against `budget_ms`. There must be one.
    pub fn finish(self, budget_ms: f64) -> Result<Report> {
        let mut report = Report::new(self.run, budget_ms)?;
        report.describe_zones(self.zones);
        let (wanted, mut explanation) = (report.frames_to_picture(), Explanation::default());
        for screen in self.screens.iter().filter(|screen| wanted.contains(&screen.frame)) {
            explanation.pictures.insert(screen.frame, png(&screen.pixels)?);
        }
        report.explain(explanation);
        Ok(report)
    }
}

fn processor() -> String {
    let facts = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
    model.map_or_else(|| format!("this {arch} {os} machine"), |(_, name)| name.trim().to_owned())
}
