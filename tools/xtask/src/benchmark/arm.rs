//! The sprite benchmark on the Vita model. Counts repeat exactly, so each painter draws one frame, in a
//! process of its own, and there is no spread.

use std::fs;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, ensure};
use bench_harness::{Cell, Options, Table, figure, sprite_goals};
use hadal_model::{Counts, Launch, Recording, Symbols, Target};

use super::{MANIFEST, build_dir, sprites, tools_for};
use crate::budget::{VITA, hot, tools};
use crate::cross::{ARMV7_LINUX, cross_dir};
use crate::process::{Run, root};

/// Hadal, its peers, and the yardstick.
const PAINTERS: [&str; 9] = [
    "Hadal",
    "SDL2 32-bit",
    DIRECT,
    "SDL2 8-bit",
    "SDL2 8-bit RLE",
    "pixman",
    "plain 32-bit",
    "plain 8-bit",
    "memcpy",
];
/// It never reads its destination, so it also tries composing in video memory.
const DIRECT: &str = "SDL2 32-bit RLE";
/// The ends of a frame, as the goals name them.
const ENDS: [&str; 2] = ["a cached buffer", "video memory"];
/// A load of what lies beneath, a select with a row that is in registers already, and a store.
const FEWEST_NEON_INSTRUCTIONS: u32 = 3;
/// pixman's compositor, and the copy that every peer's background takes.
const NEON_PATHS: [&str; 2] = ["pixman_composite_over_8888_8888_asm_neon", "__memcpy_neon"];

struct Model {
    guest: PathBuf,
    plugin: PathBuf,
    target: Target,
    fixture: Vec<u8>,
}

/// One painter's frame.
struct Measurement {
    /// At the slow end, for each of [`ENDS`].
    ms: [f64; 2],
    digest: Vec<u8>,
}

pub fn run(options: &Options, lists_hot: bool) -> Result<()> {
    let model = Model::build()?;
    model.check_neon()?;
    let cells = options.cells();
    let times_ms = cells.iter().map(|&cell| model.benchmark(cell)).collect::<Result<Vec<_>>>()?;
    for (end, name) in ENDS.into_iter().enumerate() {
        let first = format!("into {name}");
        let mut table = Table::new([&first, "Hadal, ms"].into_iter().chain(PAINTERS[1..].to_vec()));
        let mut leads = Vec::new();
        for (&cell, times_ms) in cells.iter().zip(&times_ms) {
            let ours_ms = times_ms[0][end];
            let ratios: Vec<_> = times_ms[1..].iter().map(|ms| ms[end] / ours_ms).collect();
            table.row(cell.label(), [ours_ms].iter().chain(&ratios).copied().map(figure));
            leads.push((cell, ratios[..ratios.len() - 1].to_vec()));
        }
        println!("{}{table}", if end == 0 { "" } else { "\n" });
        sprite_goals(&leads, &format!(", {first}"));
    }
    if cells.contains(&Cell::HEADLINE) {
        sprites::print_row_cost(FEWEST_NEON_INSTRUCTIONS, |cell| {
            Ok(total(&model.record(cell, "Hadal", "video", false)?).instructions)
        })?;
    }
    if lists_hot {
        model.print_hot(options.cell.unwrap_or(Cell::HEADLINE))?;
    }
    Ok(())
}

fn total(recording: &Recording) -> Counts {
    recording.frames.iter().flatten().sum()
}

impl Model {
    fn build() -> Result<Self> {
        let peers = build_dir().join("armhf");
        tools_for("arm").arg(&peers).run()?;
        tools::guest_cargo("rustc")?
            .args(MANIFEST)
            .args(["--release", "--package", "bench-sprites", "--", "-L"])
            .arg(peers.join("usr/lib/arm-linux-gnueabihf"))
            // All of SDL is linked, but its blitter calls nothing of X11, Wayland or ALSA.
            .arg("-Clink-arg=-Wl,--unresolved-symbols=ignore-all")
            .run()?;
        Ok(Self {
            guest: cross_dir().join(ARMV7_LINUX).join("release/bench-sprites"),
            plugin: tools::build_plugin()?,
            target: Target::load(&root().join(VITA))?,
            fixture: fs::read(sprites::fixture()?)?,
        })
    }

    fn record(&self, cell: Cell, painter: &str, end: &str, by_address: bool) -> Result<Recording> {
        let arguments = &["fixture", painter, end, "--cell", &cell.to_string()].map(str::to_owned);
        let Self { guest, plugin, target, fixture } = self;
        Launch { guest, plugin, target, arguments, files: &[("fixture", fixture)], by_address }
            .run()
    }

    fn slow_ms(&self, counts: &Counts) -> f64 {
        self.target.time(counts).slow_ms
    }

    fn measure(&self, cell: Cell, painter: &str) -> Result<Measurement> {
        let recording = self.record(cell, painter, "both", false)?;
        let zones = recording.frames.first().context("the guest drew no frame")?;
        let mut ms = [1, 2].map(|zone| self.slow_ms(&zones[0]) + self.slow_ms(&zones[zone]));
        if painter == DIRECT {
            let direct = self.record(cell, painter, "direct", false)?;
            ensure!(direct.output == recording.output, "{cell}: {painter} draws two pictures");
            ms[1] = ms[1].min(self.slow_ms(&total(&direct)));
        }
        Ok(Measurement { ms, digest: recording.output })
    }

    /// The times of each of [`PAINTERS`], if they draw the same picture.
    fn benchmark(&self, cell: Cell) -> Result<Vec<[f64; 2]>> {
        eprintln!("modelling {cell}");
        let measurements = thread::scope(|scope| {
            let runs = PAINTERS.map(|painter| scope.spawn(move || self.measure(cell, painter)));
            runs.into_iter().map(|run| run.join().expect("no panic")).collect::<Result<Vec<_>>>()
        })?;
        for (painter, measured) in PAINTERS[..PAINTERS.len() - 1].iter().zip(&measurements) {
            let agrees = !measured.digest.is_empty() && measured.digest == measurements[0].digest;
            ensure!(agrees, "{cell}: {painter} and Hadal draw different pictures");
        }
        Ok(measurements.into_iter().map(|measured| measured.ms).collect())
    }

    /// The libraries choose these as they start, from what QEMU says of its CPU.
    fn check_neon(&self) -> Result<()> {
        let recording =
            self.record(Cell { count: 16, ..Cell::HEADLINE }, "pixman", "both", true)?;
        let symbols = Symbols::load(&self.guest)?;
        for path in NEON_PATHS {
            let start = symbols.iter().find(|&(_, name)| name == path).map(|(start, _)| start);
            let ran = recording.blocks.iter().any(|&(address, _)| Some(address) == start);
            ensure!(ran, "{path} did not run, so the peers are not at their best");
        }
        Ok(())
    }

    fn print_hot(&self, cell: Cell) -> Result<()> {
        let recording = self.record(cell, "Hadal", "video", true)?;
        println!("\nHadal's frame of {} into video memory, in modelled ms:", cell.label());
        let parts_ms = self.target.slow_parts_ms(&total(&recording));
        Target::PARTS.iter().zip(parts_ms).for_each(|(part, ms)| println!("{ms:>11.3}  {part}"));
        hot::print(&Symbols::load(&self.guest)?.dearest(&self.target, &recording.blocks, 1));
        Ok(())
    }
}
