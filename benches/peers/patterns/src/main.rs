//! The patterns benchmark: every BulletML file under a folder, played by Hadal and by libbulletml.
//! Parsing is not timed. Every shot is compared before the clock starts.

mod ours;
mod peer;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use bench_harness::{
    Options, Outcome, Rounds, Sample, Table, figure, goal, thousands, thread_time,
};
use hadal_pack::patterns::Patterns;
use ours::Player;

const NAMES: [&str; 2] = ["Hadal", "libbulletml"];
const RANKS: [f64; 3] = [0.0, 0.5, 1.0];
/// A file that fires less is mostly setting up, so is left out of the least and the greatest.
const FEWEST_SHOTS: usize = 100;

/// As in `driver.cpp`.
#[repr(C)]
struct Conditions {
    rank: f64,
    rand: f64,
    target: [f64; 2],
    frames: i32,
}

impl Conditions {
    fn at(rank: f64) -> Self {
        Self { rank, rand: 0.5, target: [0.0, 100.0], frames: 600 }
    }
}

/// `Shot` in `driver.cpp`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Fired {
    frame: i32,
    degrees: f64,
    speed: f64,
}

impl Fired {
    /// As near as fixed point comes to doubles.
    fn agrees_with(self, theirs: Self) -> bool {
        let turn = (self.degrees - theirs.degrees + 180.0).rem_euclid(360.0) - 180.0;
        self.frame == theirs.frame
            && turn.abs() <= 0.5
            && (self.speed - theirs.speed).abs() <= (theirs.speed.abs() / 100.0).max(0.001)
    }
}

struct File {
    path: PathBuf,
    ours: Patterns<'static>,
    theirs: peer::Pattern,
}

impl File {
    fn all_under(folder: &Path, compiler: &Path) -> Outcome<Vec<Self>> {
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let paths = entries.map(walkdir::DirEntry::into_path);
        let open = |path: PathBuf| {
            Ok(Self {
                ours: ours::compile(compiler, &path)?,
                theirs: peer::Pattern::open(&path)?,
                path,
            })
        };
        paths.filter(|path| path.extension() == Some("xml".as_ref())).map(open).collect()
    }

    /// Gives the number of shots, if they all agree.
    fn compare(&mut self, player: &mut Player, conditions: &Conditions) -> Outcome<usize> {
        let (count, theirs) = (player.play(&self.ours, conditions), self.theirs.play(conditions));
        let same =
            player.shots().zip(theirs).take_while(|(ours, it)| ours.agrees_with(**it)).count();
        if same < count.max(theirs.len()) {
            let (path, rank) = (self.path.display(), conditions.rank);
            let (ours, theirs) = (player.shots().nth(same), theirs.get(same));
            return Err(format!("{path}, rank {rank}: {ours:?}, not {theirs:?}").into());
        }
        Ok(count)
    }
}

fn measure(
    files: &mut [File],
    player: &mut Player,
    rank: f64,
    length: Duration,
) -> Outcome<Rounds> {
    let conditions = Conditions::at(rank);
    Rounds::run(&NAMES, length, |_, contender| {
        let play = |file: &mut File| match contender {
            0 => player.play(&file.ours, &conditions) as u64,
            _ => file.theirs.play(&conditions).len() as u64,
        };
        let (ns, shots) = thread_time(|| files.iter_mut().map(play).sum());
        Sample { ns, result: Some(shots) }
    })
}

fn benchmark(options: &Options) -> Outcome {
    let [folder, compiler] = &options.words[..] else {
        return Err("this program is for `cargo xtask race` to run".into());
    };
    let (mut files, mut player) =
        (File::all_under(folder.as_ref(), compiler.as_ref())?, Player::new());
    if files.is_empty() {
        println!("Skipped: there are no BulletML files under {folder}.");
        return Ok(());
    }
    let mut table = Table::new(["files", "rank", "shots", "Hadal, ns a shot", "libbulletml"]);
    let mut add = |name: String, rank: f64, shots: usize, rounds: &Rounds| {
        let each_ns = figure(rounds.median_ns(0) / shots as f64);
        let ratio = rounds.ratio(1).to_string();
        table.row(name, [rank.to_string(), thousands(shots as u64), each_ns, ratio]);
    };
    let mut least = f64::INFINITY;
    for rank in RANKS {
        let compare = |file: &mut File| file.compare(&mut player, &Conditions::at(rank));
        let shots = files.iter_mut().map(compare).sum::<Outcome<usize>>()?;
        let rounds = measure(&mut files, &mut player, rank, options.length(3000))?;
        add(format!("all {}", files.len()), rank, shots, &rounds);
        least = least.min(rounds.ratio(1).median);
    }
    let (mut singles, rank) = (Vec::new(), RANKS[1]);
    for file in &mut files {
        let shots = file.compare(&mut player, &Conditions::at(rank))?;
        let name = file.path.file_stem().unwrap_or_default().display().to_string();
        if shots >= FEWEST_SHOTS {
            let rounds =
                measure(std::slice::from_mut(file), &mut player, rank, options.length(80))?;
            singles.push((name, shots, rounds));
        }
    }
    singles.sort_by(|(.., a), (.., b)| a.ratio(1).median.total_cmp(&b.ratio(1).median));
    for (which, index) in [("least", 0), ("median", 1), ("greatest", 2)] {
        if let Some((name, shots, rounds)) =
            singles.get(singles.len().saturating_sub(1) * index / 2)
        {
            add(format!("{which} lead: `{name}`"), rank, *shots, rounds);
        }
    }
    println!("{table}");
    goal("At least 5 times libbulletml", least, |ratio| ratio >= 5.0);
    Ok(())
}

fn main() -> ExitCode {
    bench_harness::main(benchmark)
}
