//! The loop that runs any game, and the order of one frame: wait, read, tick, mix, draw, show.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use hadal_engine::audio::FRAMES_PER_TICK;
use hadal_engine::game::{Game, Requests};
use hadal_engine::input::Devices;

use crate::save_file::SaveFile;
use crate::{Pacer, Speaker, Window, WindowError, WindowOptions, allocations};

/// What a program adds to the loop. `()` adds nothing.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Hooks<'a, G: Game<'a>> {
    /// Takes the place of [`Game::tick`], to see the devices before it and the requests after it.
    /// What it allocates counts as the game's.
    fn tick(&mut self, game: &mut G, devices: Devices) -> Requests {
        game.tick(&devices)
    }

    /// A message to show over this frame's picture.
    fn notice(&self) -> &str {
        ""
    }

    /// Whether to leave the sound device unopened for now.
    fn is_muted(&self) -> bool {
        false
    }

    /// Follows [`Game::end_frame`], with the picture drawn and not yet shown. `Break` ends the loop.
    fn end_frame(&mut self, game: &mut G, window: &mut Window) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl<'a, G: Game<'a>> Hooks<'a, G> for () {}

/// A window, its pace and the sound device. Trouble with sound or files goes to standard error.
///
/// ```no_run
/// use hadal_desktop::{Desktop, WindowError, WindowOptions};
/// use hadal_engine::game::Game;
///
/// fn play<'a, G: Game<'a>>(game: &mut G) -> Result<(), WindowError> {
///     let mut desktop = Desktop::open(G::INFO.title, WindowOptions::default())?;
///     desktop.keep_save("game.save".as_ref(), game);
///     desktop.run(game, &mut ());
///     Ok(())
/// }
/// ```
pub struct Desktop {
    window: Window,
    pacer: Pacer,
    speaker: Option<Speaker>,
    save_file: Option<SaveFile>,
}

impl Desktop {
    /// Opens the window.
    pub fn open(title: &str, options: WindowOptions) -> Result<Self, WindowError> {
        let window = Window::open(title, options)?;
        Ok(Self { window, pacer: Pacer::new(), speaker: None, save_file: None })
    }

    /// Gives `game` the save at `path`, and from now on stores it there whenever a tick asks.
    /// One that the game cannot read is left as it is. What another copy stores meanwhile goes
    /// through [`Game::read_save`] before it is replaced.
    pub fn keep_save<'a>(&mut self, path: &Path, game: &mut impl Game<'a>) {
        self.save_file = Some(SaveFile::open(path, game));
    }

    /// Runs frames until the window is closed, the game quits or `hooks` break.
    pub fn run<'a, G: Game<'a>>(&mut self, game: &mut G, hooks: &mut impl Hooks<'a, G>) {
        while self.window.is_open() && self.frame(game, hooks).is_continue() {}
        if let Some(file) = &mut self.save_file {
            file.settle(game);
        }
    }

    /// Waits, and only then reads the devices, so that a key pressed now shows in this frame.
    fn frame<'a, G: Game<'a>>(
        &mut self,
        game: &mut G,
        hooks: &mut impl Hooks<'a, G>,
    ) -> ControlFlow<()> {
        if !hooks.is_muted() {
            self.speaker.get_or_insert_with(Speaker::open);
        }
        self.pacer.wait();
        let devices = self.window.poll();
        if !self.window.is_open() {
            return ControlFlow::Break(());
        }
        game.set_layout(self.window.layout());

        let (mut samples, before) = ([0; 2 * FRAMES_PER_TICK], allocations::count());
        let requests = hooks.tick(game, devices);
        if let Some(file) = self.save_file.as_ref().filter(|_| requests.save) {
            file.save(game);
        }
        game.mix(&mut samples);
        game.draw(&mut self.window.sink(), hooks.notice());
        game.end_frame(allocations::count() - before);
        let next = hooks.end_frame(game, &mut self.window);

        if let Some(speaker) = &mut self.speaker {
            speaker.queue(&samples);
            if let Some(trouble) = speaker.take_message() {
                warn(trouble);
            }
        }
        self.window.present();
        if let Some(file) = &mut self.save_file {
            file.merge_foreign(game);
            file.print_messages();
        }
        if requests.quit { ControlFlow::Break(()) } else { next }
    }
}

/// Unlike `eprintln!`, it does not panic when nobody reads.
pub(crate) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
