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

/// Obeys the program's arguments: `count FRAMES`, as [`count`] does, or `pictures FRAME FRAME`,
/// which prints those two frames as little-endian `0x00RRGGBB`.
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
        ["pictures", first, second] => pictures(game, driver, [first.parse()?, second.parse()?]),
        _ => Err("this program is for `cargo xtask budget` to run".into()),
    }
}

fn pictures<G: Game<'static>>(
    mut game: G,
    mut driver: Autoplay,
    frames: [u32; 2],
) -> Result<(), Box<dyn Error>> {
    let mut screens = frames.map(|_| vec![0; WIDTH_PX * HEIGHT_PX]);
    for frame in 0..=frames[0].max(frames[1]) {
        driver.tick(&mut game);
        for (screen, _) in screens.iter_mut().zip(frames).filter(|&(_, wanted)| wanted == frame) {
            game.draw(&mut Frame32::new(screen, WIDTH_PX, PixelFormat::Xrgb8888), "");
        }
        driver.is_over(&mut game);
    }
    let bytes: Vec<_> = screens.iter().flatten().flat_map(|pixel| pixel.to_le_bytes()).collect();
    let mut out = std::io::stdout();
    out.write_all(&bytes)?;
    Ok(out.flush()?)
}
