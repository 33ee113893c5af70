//! A board's serial console: keys come in, and the scene and the frame budget go out.

use core::fmt::{self, Write};

use hadal::engine::TICK_HZ;
use hadal::engine::input::Buttons;
use hadal::engine::profile::{Frame, Profiler, RING_FRAMES, Zone};
use hadal::{Hadal, Launch, Mode, Pilot, SceneId, Setup, zones};

use crate::terminal::Terminal;

/// Ctrl-B: the bot flies the first stage and cannot be hit, so the budget lines can be compared.
const BENCHMARK: u8 = 0x02;
const BUDGET_US: u32 = 1_000_000 / TICK_HZ;

/// What the console remembers between frames.
#[derive(Default)]
pub struct Console {
    terminal: Terminal,
    scene: Option<SceneId>,
    frames: usize,
    benchmarking: bool,
}

impl Console {
    /// Takes the characters that came since the last tick, and says which buttons are down.
    pub fn read(&mut self, game: &mut Hadal<'_>, bytes: impl Iterator<Item = u8>) -> Buttons {
        for byte in bytes {
            if byte == BENCHMARK {
                let setup = Setup { mode: Mode::Stage, invincible: true, ..Setup::default() };
                game.launch(Launch::Run(setup));
                game.set_pilot(Pilot::Bot);
                (self.benchmarking, self.frames) = (true, 0);
            }
            self.terminal.receive(byte);
        }
        if self.benchmarking && !game.is_running() {
            self.benchmarking = false;
            game.set_pilot(Pilot::Player);
        }
        self.terminal.tick()
    }

    /// Ends the frame. Prints the scene when it changes, and the budget every two seconds.
    pub fn end_frame(
        &mut self,
        game: &mut Hadal<'_>,
        peak_stack_bytes: fn() -> usize,
        out: &mut dyn Write,
    ) -> fmt::Result {
        game.end_frame(0);
        if let Some(scene) = game.scene().filter(|&scene| self.scene.replace(scene) != Some(scene))
        {
            writeln!(out, "scene {scene:?}")?;
        }
        self.frames += 1;
        if self.frames == RING_FRAMES {
            self.frames = 0;
            budget(game.profiler(), out)?;
            writeln!(out, " stack_bytes={}", peak_stack_bytes())?;
        }
        Ok(())
    }
}

fn budget(profiler: &Profiler, out: &mut dyn Write) -> fmt::Result {
    let frames = profiler.recent().count().max(1) as u32;
    let totals = profiler.recent().map(Frame::total_us);
    let (mean, peak) = (totals.clone().sum::<u32>() / frames, totals.clone().max().unwrap_or(0));
    let over = totals.filter(|&us| us > BUDGET_US).count();
    write!(out, "budget_us={BUDGET_US} mean_us={mean} peak_us={peak} frames_over={over}")?;
    for (zone, name) in (0..).map(Zone).zip(zones::NAMES) {
        let us: u32 = profiler.recent().map(|frame| frame.zone_us(zone)).sum();
        write!(out, " {name}={}", us / frames)?;
    }
    Ok(())
}
