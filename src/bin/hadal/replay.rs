//! `hadal replay`: watches, checks and describes a replay file.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use hadal::{Hadal, Launch, MAX_REPLAY_BYTES, Playback, Replay, State};
use hadal_forge::PackBytes;

use crate::content::{Content, Folders};
use crate::{console, files, play, sim};

const EXAMPLES: &str = "\
Examples:
  hadal sim --stage 1 --bot --record run.replay  make one; the window records every run
  hadal replay play run.replay                   watch it";
const PLAY_EXAMPLES: &str = "\
Examples:
  hadal replay play run.replay  Enter pauses, left and right seek, T takes over";
const VERIFY_EXAMPLES: &str = "\
Examples:
  hadal replay verify run.replay --no-render --json
  hadal replay verify run.replay --gif-from 600 --frames 900 --gif five-seconds.gif";
const INFO_EXAMPLES: &str = "\
Examples:
  hadal replay info run.replay --json";

/// Watch, check or describe a recorded run
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Command {
    /// Watch it in a window
    #[command(after_help = PLAY_EXAMPLES)]
    Play {
        /// The replay
        file: PathBuf,
    },
    /// Play it without a window; exit with 1 if it does not come out as it was recorded
    #[command(after_help = VERIFY_EXAMPLES)]
    Verify {
        /// The replay
        file: PathBuf,
        #[command(flatten)]
        output: sim::Output,
    },
    /// Say what it holds, without playing it
    #[command(after_help = INFO_EXAMPLES)]
    Info {
        /// The replay
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

/// A file's bytes, aligned as [`Replay::parse`] needs them.
pub fn read(path: &Path) -> io::Result<PackBytes> {
    Ok(files::read(path, MAX_REPLAY_BYTES)?.as_slice().into())
}

/// Gives `work` the replay in `file`, with its bytes.
pub fn with<T>(
    file: &Path,
    work: impl FnOnce(Replay<'_>, &[u8]) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let bytes = read(file).with_context(|| files::cannot_read(file))?;
    work(Replay::parse(&bytes).with_context(|| file.display().to_string())?, &bytes)
}

pub fn run(command: &Command, folders: &Folders) -> anyhow::Result<ExitCode> {
    match command {
        Command::Play { file } => with(file, |replay, _| play::watch(&replay, folders)),
        Command::Verify { file, output } => {
            output.files(folders).input(Some(file)).check()?;
            with(file, |replay, _| verify(&replay, file, output, folders))
        }
        Command::Info { file, json } => {
            with(file, |replay, bytes| describe(&replay, bytes.len(), *json))
        }
    }
}

pub fn verify(
    replay: &Replay<'_>,
    file: &Path,
    output: &sim::Output,
    folders: &Folders,
) -> anyhow::Result<ExitCode> {
    let (content, mut state) = (Content::load(&folders.mods)?, Box::<State>::default());
    let mut game = Hadal::start(&mut state, content.open()?, Launch::Title);
    game.open_file(hadal::File::Replay(replay)).with_context(|| file.display().to_string())?;
    let report = sim::play_out(&mut game, output, None)?;
    report.print(output.json)?;
    judge(game.playback().unwrap_or_default(), file)
}

/// Says whether the replay in `file` has come out as it was recorded.
pub fn judge(playback: Playback, file: &Path) -> anyhow::Result<ExitCode> {
    let file = file.display();
    if let Some(mismatch) = playback.mismatch {
        let (recorded, played) = (mismatch.recorded_hash, mismatch.played_hash);
        console::note(format_args!(
            "{file}: {mismatch}: recorded {recorded:016x}, played {played:016x}"
        ));
        return Ok(ExitCode::FAILURE);
    } else if !playback.is_over() {
        console::note(format_args!("{file}: no mismatch in the first {} frames", playback.tick));
    } else if !playback.complete {
        bail!("{file}: it is cut short; its first {} frames match", playback.tick);
    } else {
        console::note(format_args!("{file}: every checkpoint matches"));
    }
    Ok(ExitCode::SUCCESS)
}

fn describe(replay: &Replay<'_>, len_bytes: usize, as_json: bool) -> anyhow::Result<ExitCode> {
    let (setup, last, [stage, ship]) = (replay.setup(), replay.last(), replay.titles());
    let rules = replay.rules().context("its rules cannot be read")?.part;
    let fields = serde_json::json!({
        "revision": replay.revision(),
        "mode": format!("{:?}", setup.mode).replace("BossRush", "boss-rush").to_lowercase(),
        "stage": stage,
        "attack": setup.attack.map(|attack| u32::from(attack) + 1),
        "ship": ship,
        "difficulty": <&str>::from(setup.difficulty).to_lowercase(),
        "seed": setup.seed,
        "invincible": setup.invincible,
        "starts_midway": replay.starts_midway(),
        "complete": replay.is_complete(),
        "frames": last.tick,
        "score": last.score,
        "state_hash": format!("{:016x}", last.state_hash),
        "bytes": len_bytes,
        "rules_bytes": rules.bytes().len(),
        "built_in_rules": rules.bytes() == hadal::assets::pack()?.rules.part.bytes(),
    });
    console::say_fields(&fields, as_json)?;
    Ok(ExitCode::SUCCESS)
}
