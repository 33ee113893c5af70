//! `--log-audio`: one line for each sound event.

use hadal::Hadal;
use hadal_engine::audio::Event;
use hadal_pack::Name;

use crate::console;

pub struct SoundLog {
    frame: u64,
}

impl SoundLog {
    pub const fn new() -> Self {
        Self { frame: 0 }
    }

    /// Prints the events of one frame.
    pub fn drain(&mut self, game: &mut Hadal<'_>) {
        let frame = self.frame;
        while let Some(event) = game.next_logged_sound() {
            match event {
                Event::Effect { name, pan } => {
                    console::note(format_args!("audio {frame}: {} pan {pan}", spelling(name)));
                }
                Event::Music(name) => {
                    console::note(format_args!("audio {frame}: music {}", spelling(name)));
                }
                Event::StopMusic => console::note(format_args!("audio {frame}: music stops")),
                other => console::note(format_args!("audio {frame}: {other:?}")),
            }
        }
        self.frame += 1;
    }
}

fn spelling(name: Name) -> &'static str {
    hadal::assets::sound_name(name).unwrap_or("(from a mod)")
}
