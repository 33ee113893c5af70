//! Times whole frames of the `bullets` scenario on this machine: tick, mix and draw.
//! The loads take turns frame by frame, so noise falls on all of them alike.

use std::hint::black_box;
use std::time::Instant;

use hadal::profiling::{Director, Scenario};
use hadal::{Hadal, Launch, State};
use hadal_engine::audio::FRAMES_PER_TICK;
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};

const COUNTS: [u32; 4] = [0, 1024, 4096, 10_240];
const FRAMES: usize = 601;

fn main() -> anyhow::Result<()> {
    let mut screen = vec![0; WIDTH_PX * HEIGHT_PX];
    let mut present = |game: &mut Hadal<'_>| {
        game.mix(black_box(&mut [0; 2 * FRAMES_PER_TICK]));
        game.draw(&mut Frame32::new(black_box(&mut screen), WIDTH_PX, PixelFormat::Xrgb8888));
    };
    let mut loads = Vec::new();
    for count in COUNTS {
        let state = Box::leak(Box::<State>::default());
        let mut game = Hadal::start(state, hadal::assets::pack()?, Launch::Title);
        let mut director = Box::<Director>::default();
        director.start(Scenario::Bullets(count), &mut game, &mut present)?;
        loads.push((game, director, Vec::new()));
    }
    for _ in 0..FRAMES {
        for (game, director, times_us) in &mut loads {
            let start = Instant::now();
            director.tick(game);
            present(game);
            times_us.push(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    let medians_us = loads.into_iter().map(|(_, _, mut times_us)| {
        times_us.sort_by(f64::total_cmp);
        times_us[FRAMES / 2]
    });
    let medians_us: Vec<f64> = medians_us.collect();
    println!("bullets  median µs  ns for each bullet");
    for (count, us) in COUNTS.into_iter().zip(&medians_us) {
        println!(
            "{count:>7}{us:>11.1}{:>20.1}",
            (us - medians_us[0]) * 1e3 / f64::from(count.max(1))
        );
    }
    Ok(())
}
