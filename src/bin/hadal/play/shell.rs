//! Everything round the game, and the order of one frame: wait, read, tick, mix, draw, show.

use anyhow::bail;
use hadal::{Hadal, Mismatch, Switch};
use hadal_desktop::{Pacer, Speaker, Window, WindowError, WindowOptions, allocations};
use hadal_engine::audio::{FRAMES_PER_TICK, Provider};

use super::archive::Archive;
use super::keeper::{self, Keeper};
use super::shortcuts::Shortcuts;
use super::sound_log::SoundLog;
use super::{Args, Watcher};
use crate::content::{Content, Folders};
use crate::profile::Recorder;
use crate::{console, interrupt};

pub struct Shell {
    window: Window,
    speaker: Option<Speaker>,
    pacer: Pacer,
    watcher: Option<Watcher>,
    sound_log: Option<SoundLog>,
    recorder: Option<Recorder>,
    muted: bool,
    /// Shown over the picture until the mistake in it is mended.
    notice: String,
    keeper: Keeper,
    archive: Option<Archive>,
    /// Where a replay first went wrong.
    mismatch: Option<Mismatch>,
    shortcuts: Shortcuts,
}

impl Shell {
    pub fn open(args: &Args, folders: &Folders, watcher: Option<Watcher>) -> anyhow::Result<Self> {
        let window = match Window::open("Hadal", WindowOptions::new(args.scale, args.fullscreen)) {
            Err(error @ WindowError::NoDisplay) => bail!("{error}; `hadal sim` plays without one"),
            other => other?,
        };
        Ok(Self {
            window,
            speaker: (!args.mute).then(Speaker::open),
            pacer: Pacer::new(),
            watcher,
            sound_log: args.log_audio.then(SoundLog::new),
            recorder: None,
            muted: args.mute,
            notice: String::new(),
            keeper: Keeper::open(folders),
            archive: None,
            mismatch: None,
            shortcuts: Shortcuts::default(),
        })
    }

    /// Gives the game its stored data, and starts whatever records it.
    pub fn attach(
        &mut self,
        game: &mut Hadal<'_>,
        args: &Args,
        folders: &Folders,
    ) -> anyhow::Result<()> {
        game.set_windowed(true);
        self.keeper.load_into(game, args.fullscreen);
        self.archive = keeper::data_folder(folders)
            .map(|folder| Archive::open(&folder, &self.keeper.storage, game));
        game.profiler().set_clock(hadal_report::CLOCK);
        self.recorder = args.profile.as_ref().map(|it| Recorder::start(it, game)).transpose()?;
        Ok(())
    }

    /// Shuts the game down and waits for the disk. Says where a replay went wrong, if one did.
    pub fn close(mut self, game: &mut Hadal<'_>) -> anyhow::Result<Option<Mismatch>> {
        if let Some(Err(error)) = self.archive.as_ref().map(|archive| archive.suspend(game)) {
            self.keeper.warn(&error);
        }
        game.shut_down().for_each(|leak| console::note(format_args!("leak: {leak}")));
        self.archive.into_iter().for_each(|archive| archive.close(game));
        self.keeper.close();
        self.recorder.map(Recorder::finish).transpose()?;
        Ok(self.mismatch)
    }

    /// Runs frames until the player leaves, or until there is a new pack to go on with.
    pub fn run(&mut self, game: &mut Hadal<'_>) -> Option<Content> {
        self.choose_provider(game);
        while self.window.is_open() && !interrupt::has_come() && self.frame(game) {
            match self.watcher.as_ref().and_then(Watcher::poll) {
                Some(Ok(content)) => {
                    self.notice.clear();
                    return Some(content);
                }
                Some(Err(mistakes)) => self.notice = mistakes,
                None => {}
            }
        }
        None
    }

    /// Waits, and only then reads the devices, so that a key pressed now shows in this frame.
    fn frame(&mut self, game: &mut Hadal<'_>) -> bool {
        self.pacer.wait();
        let mut devices = self.window.poll();
        let asked = self.shortcuts.read(&mut devices, game);
        if asked.mute {
            self.muted = !self.muted;
            self.choose_provider(game);
        }
        if asked.fullscreen {
            game.settings_mut().switches.flip(Switch::Fullscreen);
        }

        let mut samples = [0; 2 * FRAMES_PER_TICK];
        let before = allocations::count();
        let requests = game.tick(&devices);
        game.mix(&mut samples);
        let mut sink = self.window.sink();
        let notice = if self.notice.is_empty() { self.keeper.notice() } else { &self.notice };
        game.draw_with_notice(&mut sink, if asked.screenshot { "" } else { notice });
        self.keeper.save(game, requests.save_records, requests.save_settings || asked.fullscreen);
        if asked.screenshot {
            self.keeper.screenshot(self.window.frame_mut());
        }
        game.end_frame(allocations::count() - before);
        if let Some(recorder) = &mut self.recorder {
            recorder.frame(game, self.window.frame_mut());
        }
        if let Some(Err(error)) = self.archive.as_mut().map(|it| it.frame(game, requests.errand)) {
            self.keeper.warn(&error);
        }
        self.mismatch = self.mismatch.or(game.playback().and_then(|playback| playback.mismatch));
        self.keeper.gather_messages();
        self.window.set_fullscreen(game.settings().switches.has(Switch::Fullscreen));

        if let Some(speaker) = &mut self.speaker {
            speaker.queue(&samples);
            speaker.take_message().into_iter().for_each(console::note);
        }
        self.window.present();
        if let Some(log) = &mut self.sound_log {
            log.drain(game);
        }
        !requests.quit
    }

    fn choose_provider(&mut self, game: &mut Hadal<'_>) {
        if !self.muted {
            self.speaker.get_or_insert_with(Speaker::open);
        }
        game.set_sound(
            if self.muted { Provider::Silent } else { Provider::Mixer },
            self.sound_log.is_some(),
        );
    }
}
