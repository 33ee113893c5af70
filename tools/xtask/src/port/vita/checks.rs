//! Checks of the very package that ships: in CI with Bricks, and at length with Hadal.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use serde_json::Value;

use super::stand_in::{ADDRESSES, CROSS, Console, DOWN, StandIn, UP, first_steps, press};
use super::{NO_C_LIBRARY, Packer, build, probe, title_id};
use crate::budget::tools::build_program;
use crate::checks::Skipped;
use crate::checks::scripts::python_with_requirements;
use crate::cross::ARMV7_LINUX;
use crate::game::{BRICKS, Game, HADAL};
use crate::port::build::{VITA, host, linted, ports_cargo, printed, rig};
use crate::port::{output, picture, trace};
use crate::process::{Run, cargo, command, root};

const JOB: &str = "vita-trace.job";

/// The port and its tools pass Clippy, and Bricks and the probe run from their packages.
pub fn quick() -> Result<()> {
    let tools = Tools::build_linted()?;
    let (console, _) =
        tools.install(&Game::find(&root().join(probe::FOLDER).to_string_lossy())?)?;
    probe::check(&console, &old_pack()?)?;

    let bricks = &Game::find(BRICKS)?;
    let (mut console, program) = tools.install(bricks)?;
    tools.refusals(&program)?;
    same_hashes(&mut console, bricks, &rig(&["bot", "300"])?, "trace ended; 300")?;

    console.wipe()?;
    fs::create_dir_all(console.data.join("profile"))?;
    console.run(&format!("5:buttons={CROSS} 120:resume 130:picture 130:kill"))?;
    picture::expect(BRICKS, "bricks-vita", &console.picture(130)?)?;
    expect_capture(&console, 120)
}

/// Hadal's package plays a replay to the same hashes, and has all that the port promises.
pub fn hadal() -> Result<()> {
    let game = &Game::find(HADAL)?;
    let (mut console, _) = Tools::build_linted()?.install(game)?;
    same_hashes(&mut console, game, &rig(&["record", "13"])?, "trace matches")?;
    console.wipe()?;
    let played = sleep_pauses_and_the_run_continues(&console)?;
    replay_is_watched_and_profiled(&console, &played)?;
    mod_is_played(&console)
}

/// Gives the picture 240 frames into the run.
fn sleep_pauses_and_the_run_continues(console: &Console) -> Result<RgbImage> {
    let pictures = "330:picture 350:picture 450:picture";
    let facts = console.run(&format!("{} 330:sleep {pictures} 450:kill", first_steps()))?;
    facts.expect(&[("late_frames", "0"), ("disk_reads_in_frames", "0")])?;
    let [grains, silent] = [facts.number("grains")?, facts.number("silent_grains")?];
    ensure!(silent < grains / 20, "{silent} of {grains} grains of sound were silent");
    let (played, paused) = (console.picture(330)?, console.picture(350)?);
    picture::expect("stage", "vita", &played)?;
    ensure!(is_alike(&paused, &console.picture(450)?), "the game went on after sleep");
    console.run(&format!("{} 150:picture 150:kill", press(45, CROSS)))?;
    ensure!(is_alike(&paused, &console.picture(150)?), "Continue did not take up the run");
    Ok(played)
}

/// Of the run that [`sleep_pauses_and_the_run_continues`] left.
fn replay_is_watched_and_profiled(console: &Console, played: &RgbImage) -> Result<()> {
    // To Extras, to Replays, and to the first of them.
    let path = [UP, UP, CROSS, DOWN, CROSS, CROSS];
    let presses = Vec::from_iter((1..).zip(path).map(|(step, it)| press(45 * step, it))).join(" ");
    console.run(&format!("{presses} 510:picture 510:kill"))?;
    ensure!(is_alike(played, &console.picture(510)?), "the replay does not show the run");

    let files = fs::read_dir(console.data.join("files"))?.flatten().map(|it| it.path());
    let replay = files.filter(|it| it.extension().is_some_and(|it| it == "replay")).min();
    let replay = replay.context("the run left no replay")?;
    let verdict = desktop()?.args(["replay", "verify", "--json"]).arg(&replay).read()?;
    let frames = serde_json::from_str::<Value>(&verdict)?["frames"].as_u64();
    console.put("profile/play.replay", fs::read(replay)?)?;
    console.run("100:resume 400:kill")?;
    expect_capture(console, frames.context("the replay has no frames")?)
}

fn mod_is_played(console: &Console) -> Result<()> {
    let title = || console.run("1100:picture 1100:kill").and_then(|_| console.picture(1100));
    console.wipe()?;
    let own = title()?;
    console.put("mod.pack", old_pack()?)?;
    ensure!(!is_alike(&own, &title()?), "the mod's title is the game's own");
    Ok(())
}

/// A mod of Hadal's that release 0.1.0 packed, which has that release's title.
fn old_pack() -> Result<Vec<u8>> {
    printed(command("gzip").args(["-dc", "tests/samples/0.1.0/lagoon.pack.gz"]))
}

/// The same, but for a cursor or the like.
fn is_alike(first: &RgbImage, second: &RgbImage) -> bool {
    let differing = first.pixels().zip(second.pixels()).filter(|(one, other)| one != other).count();
    differing < first.pixels().len() / 100
}

struct Tools {
    packer: Packer,
    stand_in: StandIn,
}

impl Tools {
    fn build_linted() -> Result<Self> {
        ensure!(cfg!(target_os = "linux"), Skipped("qemu-arm runs only on Linux"));
        let ours = [NO_C_LIBRARY, "--package", "hadal-vita", "--package", "probe"];
        linted(ports_cargo("build", VITA)?.args(ours)).run()?;
        Ok(Self {
            packer: Packer::build_by(linted(&mut cargo("build")))?,
            stand_in: StandIn::build_by(linted(&mut ports_cargo("build", ARMV7_LINUX)?))?,
        })
    }

    /// Makes the game's package, has others' code read it back, and installs it. Also gives the ELF.
    fn install(&self, game: &Game) -> Result<(Console, PathBuf)> {
        let program = build(game, &[])?;
        let package = self.packer.pack(game, &program)?;
        let mut python = command(python_with_requirements()?);
        let found = python.arg("ports/rigs/vita/read_package.py").arg(&package).read()?;
        let lines =
            |kind| BTreeSet::from_iter(found.lines().filter_map(|it| it.strip_prefix(kind)));
        let (imports, calls) = (lines("import "), self.stand_in.imports()?);
        let is_same = imports == calls.lines().collect() && !imports.is_empty();
        ensure!(is_same, "vita-module reads {imports:#?}, and the stand-in has\n{calls}");
        for text in [format!("TITLE {}", game.title()), format!("TITLE_ID {}", title_id(game))] {
            ensure!(lines("sfo ").contains(&*text), "param.sfo lacks `{text}`:\n{found}");
        }
        let pictures = [
            "sce_sys/icon0.png 128x128 P8 []",
            "sce_sys/livearea/contents/bg.png 840x500 P8 []",
            "sce_sys/livearea/contents/startup.png 280x158 P8 []",
        ];
        let has_pictures = !game.fact("vita-icon").is_null();
        let wanted = pictures.into_iter().filter(|_| has_pictures);
        ensure!(lines("picture ").into_iter().eq(wanted), "the pictures are wrong:\n{found}");
        Ok((Console::install(&self.stand_in, game, &package)?, program))
    }

    /// The packer names the cause of each mistake, and leaves no package.
    fn refusals(&self, program: &Path) -> Result<()> {
        let (folder, whole) = (tempfile::tempdir()?, fs::read(program)?);
        let (elf, package) = (folder.path().join("a.elf"), folder.path().join("a.vpk"));
        let mut stripper = command("arm-linux-gnueabihf-objcopy");
        stripper.arg("--remove-relocations=*").args([program, &elf]).run()?;
        for (bytes, id, cause) in [
            (&fs::read(&elf)?[..], "ABCD00001", "--emit-relocs"),
            (&whole[..whole.len() / 2], "ABCD00001", "no ELF file"),
            (&whole, "abcd00001", "capital letters"),
        ] {
            fs::write(&elf, bytes)?;
            let run =
                command(&self.packer.0).args([&elf, &package]).args([id, "A", "1.0"]).output()?;
            let complaint = String::from_utf8_lossy(&run.stderr);
            let is_refused = !run.status.success() && !package.exists();
            ensure!(is_refused && complaint.contains(cause), "`{cause}` is not in: {complaint}");
        }
        Ok(())
    }
}

/// Wherever it is loaded, the game plays `job` as it does on this machine, to `verdict`.
fn same_hashes(console: &mut Console, game: &Game, job: &[u8], verdict: &str) -> Result<()> {
    fs::write(output(JOB)?, job)?;
    let expected = trace::on_linux(game, host()?, &["env"], JOB)?;
    ensure!(expected.last().is_some_and(|it| it.starts_with(verdict)), "{expected:?}");
    for addresses in ADDRESSES {
        console.addresses = addresses;
        console.wipe()?;
        console.put("trace.job", job)?;
        let facts = console.run("0:sleep-at-step=12 1:kill")?;
        facts.expect(&[("status", "0"), ("sleeps", "1")])?;
        ensure!(facts.number("power_ticks")? > 0, "a long trace would fall asleep");
        let lines = console.text("trace.txt")?;
        ensure!(lines.lines().eq(&expected), "it gave\n{lines}and this machine {expected:#?}");
        eprintln!("loaded at {addresses:?}: the same");
    }
    // The job is played once, and then the game starts as ever.
    console.run("1:kill")?.expect(&[("frames", "1")])
}

/// The desktop program.
fn desktop() -> Result<Command> {
    Ok(command(build_program(HADAL)?))
}

/// `hadal profile` reads the first capture, and finds this many frames.
fn expect_capture(console: &Console, frames: u64) -> Result<()> {
    let (mut profile, out) = (desktop()?, console.folder.join("report"));
    profile.args(["profile", "--capture"]).arg(console.data.join("profile/1.capture"));
    profile.arg("--out").arg(&out).read()?;
    let report: Value = serde_json::from_slice(&fs::read(out.join("report.json"))?)?;
    ensure!(report["frames"] == frames, "the capture has {} frames", report["frames"]);
    ensure!(report.to_string().contains("PS Vita at 333 MHz"), "the capture names no console");
    Ok(())
}
