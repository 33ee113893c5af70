//! A board's serial console: keys come in, and the scene and the frame budget go out.

use core::fmt::{self, Write};

use hadal_engine::TICK_HZ;
use hadal_engine::game::Game;
use hadal_engine::input::{Buttons, Devices};
use hadal_engine::profile::capture::Record;
use hadal_engine::profile::{Frame, MAX_ZONES, Profiler, RING_FRAMES, Zone};

use crate::terminal::Terminal;

/// Ctrl-B: the game's bot plays, so that the budget lines can be compared.
const BENCHMARK: u8 = 0x02;
const BUDGET_US: u32 = 1_000_000 / TICK_HZ;

/// What the console remembers between frames.
#[derive(Default)]
pub struct Console {
    terminal: Terminal,
    scene: &'static str,
    frames: usize,
    benchmarking: bool,
}

impl Console {
    /// The devices for a tick: the board's own `buttons`, the characters that came since the last
    /// tick, and what the bot does.
    pub fn read(
        &mut self,
        game: &mut impl Game<'static>,
        buttons: Buttons,
        bytes: impl Iterator<Item = u8>,
    ) -> Devices {
        for byte in bytes {
            if byte == BENCHMARK {
                (self.benchmarking, self.frames) = (game.start_autoplay(None), 0);
            }
            self.terminal.receive(byte);
        }
        let bot = if self.benchmarking { game.autoplay() } else { None };
        self.benchmarking = bot.is_some();
        let devices = bot.unwrap_or_default();
        Devices { buttons: devices.buttons.union(buttons).union(self.terminal.tick()), ..devices }
    }

    /// Ends the frame. Prints the scene when it changes, and the budget every two seconds.
    pub fn end_frame(
        &mut self,
        game: &mut impl Game<'static>,
        peak_stack_bytes: fn() -> usize,
        out: &mut dyn Write,
    ) -> fmt::Result {
        game.end_frame(0);
        let scene = game.status().scene;
        if core::mem::replace(&mut self.scene, scene) != scene {
            writeln!(out, "scene {scene}")?;
        }
        self.frames += 1;
        if self.frames == RING_FRAMES {
            self.frames = 0;
            let zones = zone_names(game);
            if let Some(profiler) = game.profiler() {
                budget(profiler, &zones, out)?;
                writeln!(out, " stack_bytes={}", peak_stack_bytes())?;
            }
        }
        Ok(())
    }
}

/// Out of line, so that the legend takes no stack while the game runs.
#[inline(never)]
fn zone_names(game: &impl Game<'static>) -> heapless::Vec<&'static str, MAX_ZONES> {
    let name = |record| if let Record::Zone(name) = record { Some(name) } else { None };
    game.legend().filter_map(name).take(MAX_ZONES).collect()
}

fn budget(profiler: &Profiler, zones: &[&str], out: &mut dyn Write) -> fmt::Result {
    let frames = profiler.recent().count().max(1) as u32;
    let totals = profiler.recent().map(Frame::total_us);
    let (mean, peak) = (totals.clone().sum::<u32>() / frames, totals.clone().max().unwrap_or(0));
    let over = totals.filter(|&us| us > BUDGET_US).count();
    write!(out, "budget_us={BUDGET_US} mean_us={mean} peak_us={peak} frames_over={over}")?;
    for (zone, name) in (0..).map(Zone).zip(zones) {
        let us: u32 = profiler.recent().map(|frame| frame.zone_us(zone)).sum();
        write!(out, " {name}={}", us / frames)?;
    }
    Ok(())
}
