//! The pools benchmark: a frame's mix of spawn, update and despawn, and then each operation alone.

mod bullet;
mod frames;
mod operations;
mod stores;

use std::process::ExitCode;
use std::time::Duration;

use bench_harness::{Options, Outcome, Rounds, Sample, Table, figure, goal, thousands};
use frames::Frames;
use operations::{Operation, Operations};
use stores::Store;

const NAMES: [&str; 7] = [
    "Hadal",
    "`slotmap`",
    "`slotmap`, dense",
    "`thunderdome`",
    "`slab`",
    "`hecs`",
    "`Vec<Box<T>>`",
];
const BOXES: usize = NAMES.len() - 1;
const FRAME_BULLETS: [usize; 3] = [1024, 4096, 8192];
const PERCENTS_FULL: [usize; 3] = [1, 50, 100];

/// One `$load` for each of [`NAMES`].
macro_rules! field {
    ($load:ident $arguments:tt) => {
        field!($load $arguments: Hadal Slotmap DenseSlotmap Thunderdome Slab Hecs Boxes)
    };
    ($load:ident $arguments:tt: $($store:ident)*) => {
        [$(Box::new($load::<stores::$store>::new $arguments) as Box<dyn Contender>),*]
    };
}

/// A store under a load.
trait Contender {
    fn sample(&mut self) -> Sample;
    /// Ends the load with [`disperse`].
    fn disperse(&mut self) -> u64;
}

#[inline(never)]
fn digest(store: &mut impl Store) -> u64 {
    let mut sum = 0;
    store.for_each(|bullet| sum += bullet.digest());
    sum
}

/// Flies the bullets until many have left, which no timed one does, and digests the rest.
fn disperse(store: &mut impl Store) -> u64 {
    for _ in 0..200 {
        store.update();
        store.end_frame();
    }
    digest(store)
}

fn measure(mut field: [Box<dyn Contender>; NAMES.len()], length: Duration) -> Outcome<Rounds> {
    let rounds = Rounds::run(&NAMES, length, |_, contender| field[contender].sample())?;
    let digests = field.map(|mut contender| contender.disperse());
    match digests.iter().position(|&digest| digest != digests[0]) {
        Some(odd) => Err(format!("{} and Hadal cull different bullets", NAMES[odd]).into()),
        None => Ok(rounds),
    }
}

fn table(rows: &str, ours: &str) -> Table {
    Table::new([rows, ours].into_iter().chain(NAMES[1..].iter().copied()))
}

fn cells(rounds: &Rounds, unit_ns: f64) -> impl Iterator<Item = String> {
    let ratios = (1..NAMES.len()).map(|peer| rounds.ratio(peer).to_string());
    [figure(rounds.median_ns(0) / unit_ns)].into_iter().chain(ratios)
}

fn benchmark(options: &Options) -> Outcome {
    let mut frames = table("bullets in a frame", "Hadal, µs");
    let [mut over_arenas, mut over_boxes] = [f64::INFINITY; 2];
    for count in FRAME_BULLETS {
        let rounds = measure(field!(Frames(count)), options.length(1500))?;
        frames.row(thousands(count as u64), cells(&rounds, 1e3));
        over_arenas = over_arenas.min(rounds.least_ratio(1..BOXES));
        over_boxes = over_boxes.min(rounds.ratio(BOXES).median);
    }
    println!("{frames}");
    goal("Ahead of every arena", over_arenas, |ratio| ratio > 1.0);
    goal("At least 3 times `Vec<Box<T>>`", over_boxes, |ratio| ratio >= 3.0);

    let mut operations = table("operation", "Hadal, ns");
    for (name, operation) in Operation::NAMED {
        for percent in PERCENTS_FULL {
            let rounds = measure(field!(Operations(operation, percent)), options.length(500))?;
            operations.row(format!("{name}, {percent} % full"), cells(&rounds, 1.0));
        }
    }
    print!("\n{operations}");
    Ok(())
}

fn main() -> ExitCode {
    bench_harness::main(benchmark)
}
