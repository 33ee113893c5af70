//! `hadal play`: the game in a window.

mod archive;
mod clock;
mod keeper;
mod shortcuts;
mod sound_log;
mod watcher;

use std::process::ExitCode;

use anyhow::{anyhow, bail};
use clap::builder::PossibleValuesParser;
use hadal::{Hadal, Launch, Replay, SceneId, Setup, State, Switch};
use hadal_desktop::{Pacer, Speaker, Window, WindowError, WindowOptions, allocations};
use hadal_engine::audio::{FRAMES_PER_TICK, Provider};
use hadal_forge::PackBytes;
use strum::VariantNames;

pub use keeper::settings_path;
pub use watcher::Watcher;

use crate::console;
use crate::content::{self, Content, Folders};
use crate::profile::Recorder;
use crate::run_args::RunArgs;

/// Play in a window (the default)
#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Start in this scene
    #[arg(long, value_name = "NAME", conflicts_with = "stage", value_parser = PossibleValuesParser::new(SceneId::VARIANTS))]
    scene: Option<String>,
    /// Screen pixels to each of the game's
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: Option<u32>,
    /// Cover the screen
    #[arg(long)]
    fullscreen: bool,
    /// Start without sound; M turns it on and off
    #[arg(long)]
    mute: bool,
    /// Print each sound event to standard error
    #[arg(long)]
    log_audio: bool,
    /// On leaving, write a report of every frame here
    #[arg(long, value_name = "DIR")]
    profile: Option<std::path::PathBuf>,
    /// A replay to start with.
    #[arg(skip)]
    replay: Option<Vec<u8>>,
}

pub fn run(args: &Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    let content = Content::load(&folders.mods)?;
    let setup = Setup { seed: clock::seed(), ..args.run.setup(&content.pack()?.rules)? };
    let mods = folders.mods.clone();
    let watcher = mods
        .iter()
        .any(|path| path.is_dir())
        .then(|| Watcher::start(mods.clone(), move || Ok(content::sources(&mods)?)));
    let launch = if args.run.stage.is_some() { Launch::Run(setup) } else { Launch::Title };
    in_window(args, folders, content, watcher, (launch, setup))
}

/// `hadal replay play`.
pub fn watch(replay: &[u8], folders: &Folders) -> anyhow::Result<ExitCode> {
    run(&Args { replay: Some(replay.into()), ..Args::default() }, folders)
}

/// Opens the window and runs the game until it is closed, under each new pack that `watcher` makes.
pub fn in_window(
    args: &Args,
    folders: &Folders,
    mut content: Content,
    watcher: Option<Watcher>,
    (launch, choice): (Launch, Setup),
) -> anyhow::Result<ExitCode> {
    let mut shell = Shell::open(args, folders, watcher)?;
    let (mut state, mut loan) = (Box::<State>::default(), archive::Loan::new());
    let mut game = Hadal::start(&mut state, content.pack()?, launch);
    game.lend(loan.memory());
    *game.choice_mut() = choice;
    game.set_modded(!matches!(content, Content::BuiltIn));
    game.set_windowed(true);
    shell.keeper.load_into(&mut game, args.fullscreen);
    shell.archive = keeper::data_folder(folders)
        .map(|folder| archive::Archive::open(&folder, &shell.keeper.storage, &mut game));
    if let Some(bytes) = &args.replay {
        game.watch_copy(&Replay::open(&PackBytes::from(bytes.as_slice()))?)?;
    }
    game.profiler().set_clock(hadal_report::CLOCK);
    if let Some(folder) = &args.profile {
        shell.recorder = Some(Recorder::start(folder, &mut game)?);
    }
    if let Some(scene) = &args.scene {
        game.open_scene(scene).map_err(|_| anyhow!("there is no scene `{scene}`"))?;
    }
    while let Some(edited) = shell.run(&mut game) {
        let old_rules = game.pack().rules.part.checksum();
        content = edited;
        let pack = content.pack()?;
        game = Hadal::reload(&mut state, pack, pack.rules.part.checksum() != old_rules);
        game.lend(loan.memory());
    }
    if let Some(Err(error)) = shell.archive.as_ref().map(|archive| archive.suspend(&game)) {
        shell.keeper.warn(&error);
    }
    game.shut_down().for_each(|leak| console::note(format_args!("leak: {leak}")));
    shell.archive.into_iter().for_each(|archive| archive.close(&mut game));
    shell.recorder.map(Recorder::finish).transpose()?;
    shell.keeper.close();
    shell.mismatch.iter().for_each(console::note);
    Ok(if shell.mismatch.is_some() && args.replay.is_some() {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

/// Everything round the game.
struct Shell {
    window: Window,
    speaker: Option<Speaker>,
    pacer: Pacer,
    watcher: Option<Watcher>,
    sound_log: Option<sound_log::SoundLog>,
    recorder: Option<Recorder>,
    muted: bool,
    /// Shown over the picture until the mistake in it is mended.
    notice: String,
    keeper: keeper::Keeper,
    archive: Option<archive::Archive>,
    /// Where a replay first went wrong.
    mismatch: Option<hadal::Mismatch>,
    shortcuts: shortcuts::Shortcuts,
}

impl Shell {
    fn open(args: &Args, folders: &Folders, watcher: Option<Watcher>) -> anyhow::Result<Self> {
        let window = match Window::open(
            "Hadal",
            WindowOptions { scale: args.scale, fullscreen: args.fullscreen },
        ) {
            Err(error @ WindowError::NoDisplay) => bail!("{error}; `hadal sim` plays without one"),
            other => other?,
        };
        Ok(Self {
            window,
            speaker: (!args.mute).then(Speaker::open),
            pacer: Pacer::new(),
            watcher,
            sound_log: args.log_audio.then(sound_log::SoundLog::new),
            recorder: None,
            muted: args.mute,
            notice: String::new(),
            keeper: keeper::Keeper::open(folders),
            archive: None,
            mismatch: None,
            shortcuts: shortcuts::Shortcuts::default(),
        })
    }

    /// Runs frames until the player leaves, or until there is a new pack to go on with.
    fn run(&mut self, game: &mut Hadal<'_>) -> Option<Content> {
        self.choose_provider(game);
        while self.window.is_open() && self.frame(game) {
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
