//! `hadal pattern view`: one file on the game's own playfield, laid over the game as a tiny mod.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hadal::{Hadal, Launch, Mode, Pilot, Setup, State};
use hadal_forge::Sources;

use crate::content::{self, Content};
use crate::play::{self, Watcher};
use crate::run_args::find_stage;
use crate::sim::{self, Output};

/// Play one file with a ship to dodge in. It is loaded again whenever it is saved
#[derive(Debug, clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Write a GIF, with the bot flying, instead of opening a window
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// How long the GIF's run is
    #[arg(long, value_name = "N", default_value_t = 360)]
    frames: u32,
    /// The $rank to start with, from 0 to 1
    #[arg(long, value_name = "R", default_value_t = 0.5, value_parser = rank)]
    rank: f64,
}

fn rank(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rank| (0.0..=1.0).contains(rank)).ok_or("give a number from 0 to 1")
}

fn sources(file: &Path, rank: f64, mods: &[PathBuf]) -> anyhow::Result<Sources> {
    let mut sources = content::sources(mods)?;
    let tuning = format!("ranks = {:?}", [rank; 4]);
    sources.add_layer(
        "viewer",
        [
            ("breeds/viewed.toml", include_str!("viewer/emitter.toml")),
            ("stages/viewed.toml", include_str!("viewer/stage.toml")),
            ("tuning.toml", &tuning),
        ],
    );
    sources.add_file("patterns/viewed.xml", file, &super::file::read(file)?);
    Ok(sources)
}

pub fn run(
    Args { file, gif, frames, rank }: Args,
    folders: &crate::content::Folders,
) -> anyhow::Result<ExitCode> {
    let mods = folders.mods.as_slice();
    let content = Content::from_sources(&sources(&file, rank, mods)?)?;
    let stage = find_stage("viewed", &content.pack()?.rules)?;
    let setup = Setup { mode: Mode::Study, stage, ..Setup::default() };
    if gif.is_none() {
        let (watched, mods) = ([mods, std::slice::from_ref(&file)].concat(), mods.to_vec());
        let watcher = Watcher::start(watched, move || sources(&file, rank, &mods));
        return play::in_window(
            &play::Args::default(),
            folders,
            content,
            Some(watcher),
            (Launch::Run(setup), setup),
        );
    }
    let mut state = Box::<State>::default();
    let mut game =
        Hadal::start(&mut state, content.pack()?, Launch::Run(Setup { invincible: true, ..setup }));
    game.set_pilot(Pilot::Bot);
    sim::play_out(
        &mut game,
        &Output { frames: Some(frames), no_render: true, gif, gif_from: 30, ..Output::default() },
        None,
    )?;
    Ok(ExitCode::SUCCESS)
}
