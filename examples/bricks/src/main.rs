//! Bricks on the desktop: the loop, the window and the budget report.

mod game;

use std::path::PathBuf;

use clap::Parser;
use hadal_desktop::{Pacer, Speaker, Window, WindowOptions, allocations};
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX, audio::FRAMES_PER_TICK, input::Button};
use hadal_report::{BUDGET_60_HZ_MS, Recorder, Report};

#[global_allocator]
static ALLOCATOR: allocations::Counter = allocations::Counter;

/// Break every brick. Left and Right move, Space serves, Esc quits
#[derive(Parser)]
struct Args {
    /// Let the bot play this many frames, without a window
    #[arg(long, value_name = "FRAMES")]
    bot: Option<u32>,
    /// Write a budget report here
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let (score, report) = play(&Args::parse())?;
    println!("Score: {score}\n{report}");
    Ok(())
}

fn play(args: &Args) -> anyhow::Result<(u32, Report)> {
    let mut game = game::Bricks::new(game::pack()?);
    let mut recorder = Recorder::start("Bricks", game.legend(), &mut game.profiler)?;
    let mut frame = |devices, game: &mut game::Bricks, screen: &mut [u32]| {
        let (mut samples, before) = ([0; 2 * FRAMES_PER_TICK], allocations::count());
        let mut sink = Frame32::new(screen, WIDTH_PX, PixelFormat::Xrgb8888);
        game.frame(&devices, &mut sink, &mut samples);
        game.end_frame(allocations::count() - before);
        recorder.frame(&game.profiler, screen);
        samples
    };
    if let Some(frames) = args.bot {
        let mut screen = vec![0; WIDTH_PX * HEIGHT_PX];
        for _ in 0..frames {
            frame(game.bot(), &mut game, &mut screen);
        }
    } else {
        let mut window = Window::open("Bricks", WindowOptions::default())?;
        let (mut pacer, mut speaker, mut quit) = (Pacer::new(), Speaker::open(), false);
        while window.is_open() && !quit {
            pacer.wait();
            let devices = window.poll();
            quit = devices.buttons.contains(Button::Escape);
            speaker.queue(&frame(devices, &mut game, window.frame_mut()));
            speaker.take_message().inspect(|trouble| eprintln!("{trouble}"));
            window.present();
        }
    }
    let report = recorder.finish(BUDGET_60_HZ_MS)?;
    args.report.as_deref().map(|folder| report.write(folder)).transpose()?;
    Ok((game.score, report))
}

#[test]
fn bot_scores_with_no_allocation_and_leaves_a_report() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let (score, report) = play(&Args { bot: Some(900), report: Some(folder.path().into()) })?;
    assert!(score >= 100 && report.summary.spawns > 200, "score {score}\n{report}");
    assert!(allocations::count() > 0, "nothing counts allocations");
    assert_eq!((report.summary.frames, report.summary.allocations), (900, Some(0)));
    assert!(std::fs::read_to_string(folder.path().join("report.html"))?.contains("sparks"));
    Ok(())
}
