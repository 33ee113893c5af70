//! `hadal mod`: starts, checks and packs a mod.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use hadal::{Difficulty, Hadal, Launch, Mode, POOL_NAMES, Pilot, Setup, State};
use hadal_engine::TICK_HZ;
use hadal_engine::input::Devices;
use hadal_engine::pool::Usage;
use hadal_pack::Pack;

use crate::console;
use crate::content::{self, Content, Folders};

/// A stage that is still going after this long is reported as having no end.
const MAX_STAGE_TICKS: u32 = 20 * 60 * TICK_HZ;

const TEMPLATE: [(&str, &str); 4] = [
    ("mod.toml", include_str!("template/mod.toml")),
    ("breeds/starter.toml", include_str!("template/breeds/starter.toml")),
    ("patterns/starter_fan.xml", include_str!("template/patterns/starter_fan.xml")),
    ("stages/starter.toml", include_str!("template/stages/starter.toml")),
];

/// Start, check or pack a mod
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Make a folder with a small stage to start from
    New { dir: PathBuf },
    /// Report every mistake, and play each stage without a window
    Check { dir: PathBuf },
    /// Write the game with the mod as one pack, which needs no compiler
    Pack {
        dir: PathBuf,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

pub fn run(command: Command, folders: &Folders) -> anyhow::Result<ExitCode> {
    let with = |dir: PathBuf| [folders.mods.as_slice(), &[dir]].concat();
    match command {
        Command::New { dir } => new(&dir)?,
        Command::Check { dir } => check(Content::load(&with(dir))?.pack()?)?,
        Command::Pack { dir, out } => {
            let compiled =
                hadal_forge::compile(&content::sources(&with(dir))?, hadal::POWER_NAMES)?;
            compiled.warnings.iter().for_each(console::note);
            fs::write(&out, &*compiled.bytes)
                .with_context(|| format!("cannot write {}", out.display()))?;
            console::say(format_args!("{}: {} bytes", out.display(), compiled.bytes.len()))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn new(dir: &Path) -> anyhow::Result<()> {
    if dir.is_file() || fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
        bail!("{} already holds files; give a new or empty folder", dir.display());
    }
    let write = || -> std::io::Result<()> {
        for folder in ["breeds", "patterns", "sprites", "stages"] {
            fs::create_dir_all(dir.join(folder))?;
        }
        TEMPLATE.iter().try_for_each(|(path, text)| fs::write(dir.join(path), text))
    };
    write().with_context(|| format!("cannot write {}", dir.display()))?;
    Ok(console::say(format_args!("Play it with: hadal play --mod {dir:?} --stage starter"))?)
}

/// Plays each stage on the hardest difficulty twice: with the bot, and with a ship that never
/// shoots, so that every enemy lives as long as it can.
fn check(pack: Pack<'_>) -> anyhow::Result<()> {
    for (index, stage) in (0..).zip(pack.rules.stages) {
        let title = stage.title.as_str();
        let setup = Setup {
            mode: Mode::Stage,
            stage: index,
            difficulty: Difficulty::Abyssal,
            invincible: true,
            ..Setup::default()
        };
        let trials = [Pilot::Bot, Pilot::Player].map(|pilot| trial(pack, setup, pilot));
        let warn = |what: String| console::note(format_args!("warning: stage \"{title}\": {what}"));
        // Particles are only for the eye, so running out of them is no fault.
        for (pool, name) in POOL_NAMES.iter().enumerate().filter(|(_, name)| **name != "particles")
        {
            let refusals =
                trials.iter().map(|trial| trial.pools[pool]).filter(|usage| usage.refused > 0);
            if let Some(Usage { refused, capacity, .. }) =
                refusals.max_by_key(|usage| usage.refused)
            {
                warn(format!(
                    "the pool of {name} overflows: its {capacity} slots refused {refused} spawns"
                ));
            }
        }
        if let Some(stopped) =
            trials.iter().map(|trial| trial.stopped_scripts).max().filter(|&count| count > 0)
        {
            warn(format!("{stopped} scripts were stopped for never waiting, or for recursing"));
        }
        if trials.iter().any(|trial| trial.ticks >= MAX_STAGE_TICKS) {
            warn(format!("it had not ended after {} minutes", MAX_STAGE_TICKS / TICK_HZ / 60));
        }
        let peak = trials.iter().map(|trial| trial.pools[0].peak).max().unwrap_or(0);
        console::say(format_args!(
            "{title}: {} s with the bot, at most {peak} bullets",
            trials[0].ticks / TICK_HZ
        ))?;
    }
    Ok(())
}

struct Trial {
    ticks: u32,
    pools: [Usage; POOL_NAMES.len()],
    stopped_scripts: u32,
}

fn trial(pack: Pack<'_>, setup: Setup, pilot: Pilot) -> Trial {
    let mut state = Box::<State>::default();
    let mut game = Hadal::start(&mut state, pack, Launch::Run(setup));
    game.set_pilot(pilot);
    // The end of a run empties the pools, so read them before each tick.
    let (mut ticks, mut pools) = (0, game.pools());
    while game.is_running() && ticks < MAX_STAGE_TICKS {
        pools = game.pools();
        game.tick(&Devices::default());
        ticks += 1;
    }
    Trial { ticks, pools, stopped_scripts: game.summary().stopped_scripts }
}
