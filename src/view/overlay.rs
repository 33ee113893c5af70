//! The profiler over the game: recent frames against the budget, each zone's time, each pool's use.

use hadal_engine::input::{Button, Devices};
use hadal_engine::pool::Usage;
use hadal_engine::profile::{COMPILED_IN, RING_FRAMES, Zone};
use hadal_engine::{Blank, TICK_HZ};

use super::{Canvas, Ink, Pen, colour};
use crate::zones;

const BUDGET_US: u32 = 1_000_000 / TICK_HZ;
const LEFT: i32 = 4;
const TOP: i32 = 168;
const ROW_PX: i32 = 10;
const GRAPH_PX: i32 = 60;
/// The budget's line is this far up the graph.
const BUDGET_PX: i32 = 48;
const ZONE_ROWS: i32 = 7;
const ZONE_COLUMN_PX: i32 = 104;
/// Zones are averaged over this many frames, so that their figures can be read.
const STEADY_FRAMES: usize = 32;

/// Whether the overlay shows. F3 turns it on and off; it is no part of the simulation.
#[derive(Blank)]
pub(crate) struct Overlay {
    pub shows: bool,
    key_is_down: bool,
    #[cfg(feature = "work")]
    pub estimate: Option<super::Estimate>,
}

impl Overlay {
    #[inline(always)]
    pub fn listen(&mut self, devices: &Devices) {
        if COMPILED_IN {
            let is_down = devices.buttons.contains(Button::F3);
            self.shows ^= is_down && !self.key_is_down;
            self.key_is_down = is_down;
        }
    }

    #[inline(always)]
    pub fn draw<const N: usize>(
        &self,
        names: [&str; N],
        usage: impl FnOnce() -> [Usage; N],
        canvas: &mut Canvas<'_>,
    ) {
        if COMPILED_IN && self.shows {
            draw_panel(&names, &usage(), canvas);
            #[cfg(feature = "work")]
            if let Some(estimate) = &self.estimate {
                estimate.draw(TOP - 4, BUDGET_US, canvas);
            }
        }
    }
}

fn draw_panel(names: &[&str], pools: &[Usage], canvas: &mut Canvas<'_>) {
    canvas.fill([0, TOP - 4, 480, 276 - TOP], colour::NAVY);
    if canvas.profiler.recent().next().is_none() {
        canvas.text(Pen::small(Ink::Grey), LEFT, TOP, "This platform lends the profiler no clock");
    } else {
        draw_graph(canvas);
        draw_zones(canvas);
    }
    for ((name, pool), y) in names.iter().zip(pools).zip((TOP..).step_by(11)) {
        let ink = if pool.refused > 0 { Ink::Red } else { Ink::Cyan };
        canvas.text(Pen::small(ink), 362, y, name);
        canvas.text(Pen::small(Ink::White).right(), 444, y, pool.alive);
        canvas.gauge([448, y + 3, 27, 3], pool.alive, pool.capacity, colour::CYAN);
    }
}

fn draw_graph(canvas: &mut Canvas<'_>) {
    let (floor, width) = (TOP + GRAPH_PX, RING_FRAMES as i32);
    let times = canvas.profiler.recent().map(|frame| frame.total_us());
    canvas.fill([LEFT, TOP, width, GRAPH_PX], colour::BLACK);
    for (x, us) in (LEFT..).zip(times.clone()) {
        let height = ((us * BUDGET_PX as u32 / BUDGET_US) as i32).clamp(1, GRAPH_PX);
        let colour = if us > BUDGET_US { colour::ORANGE } else { colour::GREEN };
        canvas.fill([x, floor - height, 1, height], colour);
    }
    canvas.fill([LEFT, floor - BUDGET_PX, width, 1], colour::GOLD);
    let (last, worst) = (times.clone().next_back().unwrap_or(0), times.max().unwrap_or(0));
    let rows = [
        ("frame", last, Ink::White),
        ("worst", worst, Ink::White),
        ("budget", BUDGET_US, Ink::Gold),
    ];
    for ((name, us, ink), y) in rows.into_iter().zip((floor + 4..).step_by(12)) {
        draw_time(name, us, ink, [LEFT, y, width], canvas);
    }
}

fn draw_zones(canvas: &mut Canvas<'_>) {
    let frames = canvas.profiler.recent().rev().take(STEADY_FRAMES);
    let count = frames.clone().count().max(1) as u32;
    let whole_us = frames.clone().map(|frame| frame.total_us()).sum::<u32>() / count;
    for (index, name) in (0..).zip(zones::NAMES) {
        let us = frames.clone().map(|frame| frame.zone_us(Zone(index as u8))).sum::<u32>() / count;
        let (x, y) =
            (134 + index / ZONE_ROWS * (ZONE_COLUMN_PX + 10), TOP + index % ZONE_ROWS * 15);
        draw_time(name, us, Ink::White, [x, y, ZONE_COLUMN_PX], canvas);
        canvas.gauge([x, y + ROW_PX + 1, ZONE_COLUMN_PX, 2], us, whole_us, colour::GREEN);
    }
}

fn draw_time(name: &str, us: u32, ink: Ink, [x, y, width]: [i32; 3], canvas: &mut Canvas<'_>) {
    canvas.text(Pen::small(Ink::Cyan), x, y, name);
    let text = format_args!("{}.{:02} ms", us / 1000, us % 1000 / 10);
    canvas.text(Pen::small(ink).right(), x + width, y, text);
}
