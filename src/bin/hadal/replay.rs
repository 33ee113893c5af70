//! `hadal replay`, and replays as files.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use hadal::{Hadal, Launch, MAX_REPLAY_BYTES, Piece, Replay, State};
use hadal_forge::PackBytes;

use crate::content::{Content, Folders};
use crate::{console, play, recording, sim};

/// Watch, check or describe a recorded run
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Watch it in a window
    Play {
        /// The replay
        file: PathBuf,
    },
    /// Play it without a window; exit with 1 if it does not come out as it was recorded
    Verify {
        /// The replay
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        output: sim::Output,
    },
    /// Say what it holds, without playing it
    Info {
        /// The replay
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

/// Reads enough of a file to tell that it is too large, and aligns it.
pub fn read(path: &Path) -> io::Result<PackBytes> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_REPLAY_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes.as_slice().into())
}

pub fn run(command: &Command, folders: &Folders) -> anyhow::Result<ExitCode> {
    let (Command::Play { file } | Command::Verify { file, .. } | Command::Info { file, .. }) =
        command;
    let name = || file.display().to_string();
    let bytes = read(file).with_context(name)?;
    let replay = Replay::open(&bytes).with_context(name)?;
    match command {
        Command::Play { .. } => play::watch(&bytes, folders),
        Command::Verify { json, output, .. } => verify(&replay, file, output, *json, folders),
        Command::Info { json, .. } => describe(&replay, bytes.len(), *json),
    }
}

fn verify(
    replay: &Replay<'_>,
    file: &Path,
    output: &sim::Output,
    as_json: bool,
    folders: &Folders,
) -> anyhow::Result<ExitCode> {
    let (content, mut state) = (Content::load(&folders.mods)?, Box::<State>::default());
    let mut game = Hadal::start(&mut state, content.pack()?, Launch::Title);
    game.watch(replay).with_context(|| file.display().to_string())?;
    let report = sim::play_out(&mut game, output, None)?;
    let (playback, file) = (game.playback().unwrap_or_default(), file.display());
    // The verdict must reach a script even if nobody reads the output.
    let _ = report.print(as_json);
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

/// The file of `hadal sim --record`.
pub struct Recording {
    path: PathBuf,
    /// Or the first failure to write.
    file: io::Result<BufWriter<File>>,
}

impl Recording {
    pub fn start(path: &Path, game: &mut Hadal<'_>) -> anyhow::Result<Self> {
        let mut recording = Self { path: path.into(), file: Ok(recording::create(path)?) };
        game.start_recording();
        recording.drain(game);
        Ok(recording)
    }

    pub fn drain(&mut self, game: &mut Hadal<'_>) {
        game.drain_recording(&mut |piece| {
            if let (Piece::Bytes(bytes), Ok(file)) = (piece, &mut self.file)
                && let Err(error) = file.write_all(bytes)
            {
                self.file = Err(error);
            }
        });
    }

    /// Call this once the run has been left.
    pub fn finish(mut self, game: &mut Hadal<'_>) -> anyhow::Result<()> {
        self.drain(game);
        let flushed = self.file.and_then(|mut file| file.flush());
        flushed.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
