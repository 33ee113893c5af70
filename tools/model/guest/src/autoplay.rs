//! The guest for a game that brings no loads of its own: its bot plays, or else nobody does.

use std::error::Error;
use std::io::Write;

use hadal_engine::game::{Game, Host};
use hadal_engine::input::Devices;
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};

use crate::{Driver, Vita, count};

struct Autoplay {
    has_bot: bool,
    /// For the next tick. The bot stands in for a player, so choosing them is not counted.
    devices: Devices,
}

impl<G: Game<'static>> Driver<G> for Autoplay {
    fn tick(&mut self, game: &mut G) {
        game.tick(&self.devices);
    }

    fn is_over(&mut self, game: &mut G) -> bool {
        self.has_bot && game.autoplay().map(|devices| self.devices = devices).is_none()
    }
}

/// Obeys the program's arguments: `count FRAMES`, as [`count`] does; `pictures FRAME...`, which
/// prints those frames as little-endian `0x00RRGGBB`; or `zones`, which prints a line for each zone
/// with its parent's index, its name and its description, and tabs between them.
pub fn run<G: Game<'static>>() -> Result<(), Box<dyn Error>> {
    let state = Box::leak(Box::new(G::NEW_STATE));
    let mut game = G::start(state, G::built_in_pack()?, Host::default());
    let devices = game.start_autoplay(None).then(|| game.autoplay()).flatten();
    let driver = Autoplay { has_bot: devices.is_some(), devices: devices.unwrap_or_default() };
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["count", frames] => {
            if !driver.has_bot {
                eprintln!("{} has no bot, so it is counted with no input", G::INFO.title);
            }
            count(game, driver, Vita::open(), frames.parse()?)
        }
        ["pictures", ref frames @ ..] => {
            let frames: Result<Vec<_>, _> = frames.iter().map(|frame| frame.parse()).collect();
            pictures(game, driver, &frames?)
        }
        ["zones"] => {
            for zone in game.zone_info() {
                let parent = zone.parent.map_or(String::new(), |parent| parent.0.to_string());
                println!("{parent}\t{}\t{}", zone.name, zone.description.replace('\n', " "));
            }
            Ok(())
        }
        _ => Err("this program is for `cargo xtask budget` to run".into()),
    }
}

fn pictures<G: Game<'static>>(
    mut game: G,
    mut driver: Autoplay,
    frames: &[u32],
) -> Result<(), Box<dyn Error>> {
    let mut screens = vec![vec![0_u32; WIDTH_PX * HEIGHT_PX]; frames.len()];
    for frame in 0..=frames.iter().copied().max().unwrap_or(0) {
        driver.tick(&mut game);
        for (screen, _) in screens.iter_mut().zip(frames).filter(|&(_, &wanted)| wanted == frame) {
            game.draw(&mut Frame32::new(screen, WIDTH_PX, PixelFormat::Xrgb8888), "");
        }
        driver.is_over(&mut game);
    }
    let bytes: Vec<_> = screens.iter().flatten().flat_map(|pixel| pixel.to_le_bytes()).collect();
    let mut out = std::io::stdout();
    out.write_all(&bytes)?;
    Ok(out.flush()?)
}
