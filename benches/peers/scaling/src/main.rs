//! How the game's frame grows with its load: ten times as much, with an empty frame taken off.
//! Given a load's place and a part's, it plays only that, for callgrind to count.

#[path = "../../../loads/mod.rs"]
mod loads;

use std::hint::black_box;
use std::process::ExitCode;

use bench_harness::{Options, Outcome, Rounds, Sample, Spread, Stopwatch, Table, figure, goal};
use hadal::{Hadal, Launch, State};
use hadal_engine::audio::FRAMES_PER_TICK;
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};

use loads::{Director, Scenario};

/// Each has an empty load, a small one, and ten times that. The first two have a goal.
const SERIES: [(&str, [Scenario; 3]); 3] = [
    ("1,024 bullets", [Scenario::Bullets(0), Scenario::Bullets(1024), Scenario::Bullets(10_240)]),
    ("15 shots, among 80 enemies", [shots(0, 80), shots(15, 80), shots(150, 80)]),
    ("15 shots and 8 enemies", [shots(0, 0), shots(15, 8), shots(150, 80)]),
];
const PARTS: [&str; 2] = ["tick", "whole frame"];
const SAMPLE_FRAMES: u32 = 16;
const COUNTED_FRAMES: u32 = 120;
const MOST_GROWTH: f64 = 11.0;

const fn shots(shots: u16, enemies: u16) -> Scenario {
    Scenario::Shots { shots, enemies }
}

struct Load {
    game: Hadal<'static>,
    director: Box<Director>,
    /// Without one, nothing is drawn or mixed.
    screen: Option<Vec<u32>>,
}

impl Load {
    fn start(scenario: Scenario, part: &str) -> Outcome<Self> {
        let pack = hadal::assets::pack()?;
        let mut game = Hadal::start(Box::leak(Box::<State>::default()), pack, Launch::Title);
        let mut director = Box::<Director>::default();
        director.start(scenario, &mut game, |_| {})?;
        let screen = (part != PARTS[0]).then(|| vec![0; WIDTH_PX * HEIGHT_PX]);
        let mut load = Self { game, director, screen };
        load.check(scenario)?;
        load.play(1);
        Ok(load)
    }

    /// Goes by each pool's peak, since those spent in a tick are replaced only in the next.
    fn check(&self, scenario: Scenario) -> Outcome {
        let wanted = match scenario {
            Scenario::Bullets(count) => vec![("bullets", count)],
            Scenario::Shots { shots, enemies } => {
                vec![("shots", shots.into()), ("enemies", enemies.into())]
            }
            _ => Vec::new(),
        };
        for (pool, count) in wanted {
            let mut pools = hadal::POOL_NAMES.into_iter().zip(self.game.pools());
            let usage = pools.find(|&(name, _)| name == pool).ok_or("a pool is missing")?.1;
            if usage.peak < count || usage.alive > count {
                return Err(format!("{scenario:?} leaves the {pool} at {usage:?}").into());
            }
        }
        Ok(())
    }

    fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.director.tick(&mut self.game);
            if let Some(screen) = &mut self.screen {
                self.game.mix(black_box(&mut [0; 2 * FRAMES_PER_TICK]));
                self.game.draw(&mut Frame32::new(screen, WIDTH_PX, PixelFormat::Xrgb8888));
            }
        }
    }

    #[inline(never)]
    fn counted_frames(&mut self) {
        self.play(COUNTED_FRAMES);
    }
}

fn growth(costs: &[f64]) -> f64 {
    (costs[2] - costs[0]) / (costs[1] - costs[0])
}

fn time(scenarios: [Scenario; 3], part: &str, options: &Options) -> Outcome<Rounds> {
    let loads = scenarios.into_iter().map(|scenario| Load::start(scenario, part));
    let mut loads = loads.collect::<Outcome<Vec<_>>>()?;
    Rounds::run(&["empty", "small", "large"], options.length(2000), |_, load| {
        // A median, since the first frame finds the caches cold.
        let frame_ns = |_| {
            let mut watch = Stopwatch::default();
            watch.time(|| loads[load].play(1));
            watch.ns()
        };
        Sample { ns: Spread::of((0..SAMPLE_FRAMES).map(frame_ns)).median, result: None }
    })
}

fn count(series: usize, part: &str) -> Outcome<f64> {
    let instructions = |load: usize| {
        let words = [&series.to_string(), &load.to_string(), part];
        Ok(bench_harness::count_instructions(&std::env::current_exe()?, &words)? as f64)
    };
    Ok(growth(&(0..3).map(instructions).collect::<Outcome<Vec<_>>>()?))
}

fn benchmark(options: &Options) -> Outcome {
    if let [series, load, part] = &options.words[..] {
        let scenario = SERIES[series.parse::<usize>()?].1[load.parse::<usize>()?];
        Load::start(scenario, part)?.counted_frames();
        return Ok(());
    }
    let headings = ["small load", "part", "its µs", "ten times it: time", "instructions"];
    let (mut table, mut most) = (Table::new(headings), [0.0_f64; SERIES.len()]);
    for (series, (name, scenarios)) in SERIES.into_iter().enumerate() {
        for part in PARTS {
            let rounds = time(scenarios, part, options)?;
            let small_us = rounds.spread(|ns| ns[1] - ns[0]).median / 1e3;
            let counted =
                if options.quick { "not counted".into() } else { figure(count(series, part)?) };
            let timed = rounds.spread(growth);
            table.row(name, [part.to_owned(), figure(small_us), timed.to_string(), counted]);
            most[series] = most[series].max(timed.median);
        }
    }
    println!("{table}");
    for (what, most) in ["bullets", "shots"].into_iter().zip(most) {
        let what = format!("Ten times the {what} in at most {MOST_GROWTH} times the time");
        goal(&what, most, |growth| growth <= MOST_GROWTH);
    }
    Ok(())
}

fn main() -> ExitCode {
    bench_harness::main(benchmark)
}
