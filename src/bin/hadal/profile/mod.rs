//! `hadal profile`: does every frame fit the budget, and where does the time go?

#[path = "../../../../benches/loads/mod.rs"]
mod loads;
mod modelled;
mod recorder;
mod timed;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use hadal_forge::PackBytes;
use hadal_pack::Pack;
use hadal_report::{BUDGET_60_HZ_MS, Baseline, Report, Run};

use loads::Scenario;
pub use recorder::Recorder;

use crate::clashes::Files;
use crate::content::{Content, Folders};
use crate::{console, files, interrupt, replay};

const SCENARIOS: &str = "stage-1 to stage-6, campaign, dive-1 to dive-3, bullets, shoal, dark-shoal, spawn-storm, scene-changes, menus";
const MAX_FRAMES: i64 = hadal_report::Recorder::MAX_FRAMES as i64;
const EXAMPLES: &str = "\
Examples:
  hadal profile --scenario spawn-storm --out report      then open report/report.html
  hadal profile --scenario bullets --count 8192
  hadal profile --replay run.replay --baseline old.json  compare with an earlier report.json";

/// Measure frames against the budget; exit with 1 if one is over
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(long, value_name = "NAME", default_value = "bullets", help = SCENARIOS)]
    scenario: String,
    /// Live bullets in the `bullets` scenario [default: 4096], or motes in `shoal` [default: 2048]
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// Paint every bullet of the `bullets` scenario, even those that others hide
    #[arg(long, conflicts_with_all = ["replay", "capture"])]
    paint_all: bool,
    /// Play a recorded run instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "count", "capture"])]
    replay: Option<PathBuf>,
    /// Report on a capture from a port: binary, or a serial log
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "count", "guest"])]
    capture: Option<PathBuf>,
    /// Stop after this many frames [default: 600, or to a stage's or replay's end]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: Option<u32>,
    /// The time allowed for a frame [default: 16.67]
    #[arg(long, value_name = "MS", value_parser = positive_ms)]
    budget_ms: Option<f64>,
    /// Compare with an earlier run; a modelled one fails if instructions grew over 3 %
    #[arg(long, value_name = "report.json")]
    baseline: Option<PathBuf>,
    /// Write report.html, report.json, frames.csv, frames.svg and trace.json here
    #[arg(long, value_name = "DIR", value_parser = files::report_folder())]
    out: Option<PathBuf>,
    #[command(flatten)]
    model: modelled::Args,
}

/// What is played.
struct Subject<'a> {
    /// For the report.
    title: String,
    /// As [`Scenario::named`] takes it.
    name: String,
    scenario: Scenario,
    frames: u32,
    content: &'a Content,
    pack: Pack<'a>,
    replay: Option<&'a [u8]>,
}

fn positive_ms(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ms| (1e-6..=1e6).contains(ms)).ok_or("give milliseconds above 0")
}

pub fn run(args: &Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    files_of(args, folders).check()?;
    let baseline = args.baseline.as_deref().map(Baseline::load).transpose()?;
    let budget_ms = args.budget_ms.unwrap_or(BUDGET_60_HZ_MS);
    let mut report = match &args.capture {
        Some(path) => {
            let mut run = Run::load(path)?;
            run.samples.truncate(args.frames.map_or(usize::MAX, |frames| frames as usize));
            Report::new(run, budget_ms).with_context(|| path.display().to_string())?
        }
        None => play(args, folders, budget_ms)?,
    };
    report.describe_zones(hadal::zones::ZONE_INFO);
    if let Some(baseline) = &baseline {
        report.compare(baseline)?;
    }
    if let Some(folder) = &args.out {
        write(&report, folder)?;
    }
    console::say(report.to_string().trim_end())?;
    Ok(if report.passes() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn files_of(args: &Args, folders: &Folders) -> Files {
    // A new `report.json` in place of the one that it is compared with is a rolling baseline.
    let is_rolling = |baseline: &&Path| {
        let new = args.out.as_ref().map(|folder| folder.join("report.json"));
        let real = |path: &Path| path.canonicalize().ok();
        new.is_some_and(|new| !new.is_symlink() && real(&new) == real(baseline))
    };
    let files = Files::with_mods(&folders.mods)
        .input(args.replay.as_deref())
        .input(args.capture.as_deref())
        .input(args.baseline.as_deref().filter(|baseline| !is_rolling(baseline)))
        .report("--out", args.out.as_deref());
    args.model.add_files(files).printing()
}

fn play(args: &Args, folders: &Folders, budget_ms: f64) -> anyhow::Result<Report> {
    let content = Content::load(&folders.mods)?;
    let replay = args.replay.as_deref().map(read_replay).transpose()?;
    let (scenario, name, title) = choose(args)?;
    let subject = Subject {
        title: folders
            .mods
            .iter()
            .fold(title, |title, path| format!("{title} + {}", file_name(path))),
        name,
        scenario,
        frames: args.frames.unwrap_or(scenario.default_frames()),
        content: &content,
        pack: content.open()?,
        replay: replay.as_deref(),
    };
    let mut report = match args.model.tools()? {
        Some(tools) => tools.report(&subject, budget_ms)?,
        None => timed::measure(&subject)?.finish(budget_ms)?,
    };
    if args.out.is_some() && report.screenshots == [None, None] {
        let frames = [report.summary.median_frame, report.summary.worst_frame];
        report.screenshots = timed::screenshots(&subject, frames)?;
    }
    Ok(report)
}

/// The scenario, its name and its title.
fn choose(args: &Args) -> anyhow::Result<(Scenario, String, String)> {
    if let Some(path) = &args.replay {
        return Ok((Scenario::Replay, "replay".into(), file_name(path)));
    }
    let name = args.scenario.to_lowercase();
    match Scenario::named(&name, args.count.unwrap_or(Scenario::DEFAULT_BULLETS)) {
        Some(Scenario::Bullets(count) | Scenario::PaintedBullets(count))
            if args.paint_all || name != "bullets" =>
        {
            let title = format!("{count} bullets, all painted");
            Ok((Scenario::PaintedBullets(count), "painted-bullets".into(), title))
        }
        Some(scenario @ Scenario::Bullets(count)) => {
            Ok((scenario, name, format!("{count} bullets")))
        }
        Some(_) if args.paint_all => bail!("--paint-all is only for the `bullets` scenario"),
        Some(scenario @ Scenario::Shoal { motes, .. }) => match args.count {
            Some(count) if count > u32::from(motes) => {
                bail!("there is room for at most {motes} motes")
            }
            _ => Ok((scenario, name.clone(), format!("{name} of {motes} motes"))),
        },
        Some(_) if args.count.is_some() => {
            bail!("--count is only for the `bullets` and `shoal` scenarios")
        }
        Some(scenario) => Ok((scenario, name.clone(), name)),
        None => bail!("there is no scenario `{}`; there are {SCENARIOS}", args.scenario),
    }
}

fn read_replay(path: &Path) -> anyhow::Result<PackBytes> {
    replay::with(path, |_, bytes| Ok(bytes.into()))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

fn write(report: &Report, folder: &Path) -> anyhow::Result<()> {
    interrupt::defer();
    report.write(folder)?;
    console::note(format_args!("Wrote {}", folder.join("report.html").display()));
    Ok(())
}
