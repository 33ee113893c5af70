//! The game on the desktop's loop, with a hook that records each frame.

use std::ops::ControlFlow;

use bricks::Bricks;
use hadal_desktop::storage::Folders;
use hadal_desktop::{Desktop, Hooks, Window, WindowOptions};
use hadal_engine::game::Game;
use hadal_report::Recorder;

struct Recording(Recorder);

impl<'a> Hooks<'a, Bricks<'a>> for Recording {
    fn end_frame(&mut self, game: &mut Bricks<'a>, window: &mut Window) -> ControlFlow<()> {
        if let Some(profiler) = game.profiler() {
            self.0.frame(profiler, window.frame_mut());
        }
        ControlFlow::Continue(())
    }
}

/// Plays until the player leaves.
pub fn play(game: &mut Bricks<'_>) -> anyhow::Result<Recorder> {
    let mut desktop = Desktop::open(Bricks::INFO.title, WindowOptions::default())?;
    if let Some(folders) = Folders::find(env!("CARGO_PKG_NAME"), None) {
        desktop.keep_save(&folders.data.join("card.bin"), game);
    }
    let mut recording = Recording(Recorder::for_game(Bricks::INFO.title, game)?);
    desktop.run(game, &mut recording);
    Ok(recording.0)
}
