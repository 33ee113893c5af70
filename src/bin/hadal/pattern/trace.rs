//! `hadal pattern trace`: every shot of one pattern, as CSV.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::pattern::Shot;

use super::open_water::{Conditions, OpenWater};
use super::{file, number, unit};
use crate::console;

const EXAMPLES: &str = "\
Examples:
  hadal pattern trace fan.xml --frames 120 --rank 1
  hadal pattern trace fan.xml --rand 0.5 --target -40,100 > shots.csv";

/// Print every shot that a BulletML file fires, as CSV
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A BulletML file
    file: PathBuf,
    /// How many frames to run
    #[arg(long, value_name = "N", default_value_t = 600)]
    frames: u32,
    /// The value of $rank, from 0 to 1
    #[arg(long, value_name = "R", default_value = "0.5", value_parser = unit, allow_negative_numbers = true)]
    rank: Fx,
    /// Hold $rand at this value, from 0 to 1
    #[arg(long, value_name = "X", value_parser = unit, allow_negative_numbers = true)]
    rand: Option<Fx>,
    /// Where the target stays: x right, y down, from the emitter's start
    #[arg(long, value_name = "X,Y", default_value = "0,100", value_parser = point, allow_hyphen_values = true)]
    target: Vec2,
}

fn point(text: &str) -> Result<Vec2, &'static str> {
    let point = text.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)));
    point.ok_or("expected two numbers between -32767 and 32767, such as -40,100")
}

/// Prints the trace.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = file::compile(&args.file)?;
    let conditions = Conditions { rank: args.rank, rand: args.rand, target: args.target };
    let mut water = OpenWater::start(&rules, conditions)?;
    console::results(|out| print(&mut water, args.frames, out))?;
    if let Some(trouble) = water.trouble() {
        console::note(format_args!("{}: warning: {trouble}", args.file.display()));
    }
    Ok(ExitCode::SUCCESS)
}

fn print(water: &mut OpenWater<'_>, frames: u32, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "frame,x,y,direction,speed")?;
    for frame in 0..frames {
        let Some(shots) = water.tick() else { break };
        for &Shot { position, heading, speed, .. } in shots {
            let [x, y, speed] = [position.x, position.y, speed].map(thousandths);
            writeln!(out, "{frame},{x:.3},{y:.3},{:.3},{speed:.3}", degrees(heading))?;
        }
    }
    Ok(())
}

/// Adding zero turns -0 into 0.
fn thousandths(value: Fx) -> f64 {
    (value.to_num::<f64>() * 1000.0).round() / 1000.0 + 0.0
}

/// Prefers a round number that means the same angle, so that 10 degrees does not print as 9.998.
fn degrees(angle: Angle) -> f64 {
    const STEP: f64 = 360.0 / 65_536.0;
    let exact = f64::from(angle.to_bits()) * STEP;
    let round = (exact * 100.0).round() / 100.0;
    if (round - exact).abs() <= STEP / 2.0 { round } else { exact }
}
