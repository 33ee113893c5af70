//! Times whole frames of 16x16 sprites with each set of kernels, from an empty list to a finished
//! 32-bit buffer. The sets take turns frame by frame, so noise falls on all of them alike.
//!
//! `cargo bench --bench sprites` fails if the game's kernels are under four times the scalar ones.

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use hadal_engine::math::Random;
use hadal_engine::raster::{DrawList, Frame32, Kernels, PixelFormat, Renderer};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_forge::{Diagnostics, PackBytes, PartWriter, Sources};
use hadal_pack::graphics::{FrameId, Graphics};
use hadal_pack::{Name, Part, PartKind};

const BULLETS: [&str; 4] = ["bullet_orb", "bullet_ring", "bullet_star", "bullet_spore"];
const COUNTS: [usize; 4] = [0, 256, GATED_COUNT, CAPACITY];
const CAPACITY: usize = 40_960;
const GATED_COUNT: usize = 4096;
const LEAST_RATIO: f64 = 4.0;
const ROUNDS: u32 = 101;

fn compile_pictures() -> Result<PackBytes, Diagnostics> {
    let mut sources = Sources::default();
    sources.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"))?;
    let (mut rules, mut media) = (PartWriter::default(), PartWriter::default());
    let mut diagnostics = Diagnostics::default();
    hadal_forge::graphics::compile(&sources, &mut rules, &mut media, &mut diagnostics);
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(media.finish(PartKind::Media)) }
}

/// Animated bullets all over the screen, some across its edges. New for each round, so that no branch
/// predictor can learn them.
fn scatter(graphics: &Graphics<'_>, count: usize, seed: u32) -> Vec<(FrameId, i32, i32)> {
    let sheets = BULLETS.map(|name| graphics.sprite(Name::of(name)));
    assert!(sheets.iter().all(|sheet| sheet.frame_count() > 0), "a bullet sprite is missing");
    let mut random = Random::new(seed);
    let mut below = |bound: usize| random.below(bound as u32);
    let bullet = |_| {
        let sheet = sheets[below(sheets.len()) as usize];
        let frame = sheet.frame(below(sheet.frame_count().into()) as u16);
        (frame, below(WIDTH_PX) as i32, below(HEIGHT_PX) as i32)
    };
    (0..count).map(bullet).collect()
}

/// For each set, the microseconds of each round.
fn benchmark(graphics: &Graphics<'_>, sets: &[Kernels], count: usize) -> Vec<Vec<f64>> {
    let (mut list, mut renderer) = (Box::new(DrawList::<CAPACITY>::new()), Renderer::new());
    let mut pixels = vec![0; WIDTH_PX * HEIGHT_PX];
    let mut times_us = vec![Vec::new(); sets.len()];
    for round in 0..ROUNDS {
        let bullets = scatter(graphics, count, round);
        let mut reference = None;
        for (&kernels, times_us) in sets.iter().zip(&mut times_us) {
            renderer.force_kernels(kernels);
            let start = Instant::now();
            list.begin(graphics, Name::of("surf"), round << 8, round);
            for &(frame, x, y) in black_box(&bullets) {
                list.sprite(graphics, frame, x, y);
            }
            let mut frame = Frame32::new(&mut pixels, WIDTH_PX, PixelFormat::Xrgb8888);
            renderer.render(&list, graphics, &mut frame);
            times_us.push(start.elapsed().as_secs_f64() * 1e6);
            assert_eq!(list.dropped(), 0);
            assert!(*reference.get_or_insert_with(|| pixels.clone()) == pixels, "pictures differ");
        }
    }
    times_us
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let media = compile_pictures()?;
    let graphics = Graphics::read(&Part::open(&media, PartKind::Media)?)?;
    let sets: Vec<Kernels> = Kernels::available().collect();
    let in_use = Renderer::new().kernels_name();
    let mut gated_ratio = 0.0;
    println!("sprites  kernels       median µs  times scalar (quartiles)");
    for count in COUNTS {
        let times_us = benchmark(&graphics, &sets, count);
        for (kernels, own_us) in sets.iter().zip(&times_us) {
            let ratios = times_us[0].iter().zip(own_us).map(|(scalar, own)| scalar / own);
            let [low, ratio, high] = quartiles(ratios.collect());
            let (name, [_, median_us, _]) = (kernels.name(), quartiles(own_us.clone()));
            println!("{count:7}  {name:12}  {median_us:9.0}  {ratio:5.1} ({low:.1} to {high:.1})");
            if count == GATED_COUNT && name == in_use {
                gated_ratio = ratio;
            }
        }
    }
    println!("The game uses {in_use}: {gated_ratio:.1} times scalar at {GATED_COUNT} sprites.");
    Ok(if gated_ratio >= LEAST_RATIO { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
