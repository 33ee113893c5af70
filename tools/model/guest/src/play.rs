//! Plays the game as the Vita port does: tick, mix, and draw into uncached 32-bit video memory.
//! Standard output gets the state's hash, eight bytes, and then the profiler's capture.

use std::error::Error;
use std::hint::black_box;
use std::io::Write;

use hadal::profiling;
use hadal::{Commands, Hadal, Launch, Memory, Pilot, Replay, State, zones};
use hadal_engine::HEIGHT_PX;
use hadal_engine::audio::FRAMES_PER_TICK;
use hadal_engine::pack::{ALIGN_BYTES, Pack};
use hadal_engine::profile::Clock;
use hadal_engine::profile::capture::{MAX_RECORD_BYTES, Record};
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_model::Mark;

use crate::allocator;
use crate::loads::{Director, Scenario};

const PITCH_PX: usize = 512;
const PAGE_BYTES: usize = 4096;
const PROGRESS_FRAMES: u32 = 5000;
/// The plugin does the timing. This one costs what reading a timer's register would.
const CLOCK: Clock = Clock { now: || black_box(0), ticks_per_second: 1 };

/// The file `pack` in the working folder, or else the built-in one.
pub fn pack() -> Result<Pack<'static>, Box<dyn Error>> {
    Ok(read("pack").map_or_else(|_| hadal::assets::pack(), Pack::open)?)
}

fn read(name: &str) -> std::io::Result<&'static [u8]> {
    let bytes = std::fs::read(name)?;
    let aligned = page_aligned(bytes.len());
    aligned.copy_from_slice(&bytes);
    Ok(aligned)
}

fn page_aligned<T: Default + Clone>(length: usize) -> &'static mut [T] {
    const { assert!(PAGE_BYTES.is_multiple_of(ALIGN_BYTES)) };
    let room = vec![T::default(); length + PAGE_BYTES].leak();
    let start = room.as_ptr().align_offset(PAGE_BYTES);
    &mut room[start..start + length]
}

struct Vita {
    video: &'static mut [u32],
    samples: [i16; 2 * FRAMES_PER_TICK],
}

impl Vita {
    fn new() -> Self {
        let video = page_aligned::<u32>(PITCH_PX * HEIGHT_PX);
        Mark::Video { address: video.as_ptr().addr() as u32, bytes: size_of_val(video) as u32 }
            .send();
        Self { video, samples: [0; _] }
    }

    fn present(&mut self, game: &mut Hadal<'_>) {
        game.mix(&mut self.samples);
        game.draw(&mut Frame32::new(self.video, PITCH_PX, PixelFormat::Abgr8888));
        black_box(self);
    }
}

fn start(scenario: Scenario) -> Result<(Hadal<'static>, Box<Director>, Vita), Box<dyn Error>> {
    let mut game = Hadal::start(Box::leak(Box::<State>::default()), pack()?, Launch::Title);
    let (mut director, mut vita) = (Box::<Director>::default(), Vita::new());
    if scenario == Scenario::Replay {
        game.watch(&Replay::open(read("replay")?)?)?;
    }
    director.start(scenario, &mut game, |game| vita.present(game))?;
    Ok((game, director, vita))
}

/// With `cold`, the caches are emptied before each burst of spawns.
pub fn scenario(scenario: Scenario, frames: u32, cold: bool) -> Result<(), Box<dyn Error>> {
    count(start(scenario)?, frames, |_, director| {
        if cold && director.bursts_next() {
            Mark::EmptyCaches.send();
        }
    })
}

/// Goes on from the file `snapshot` by the file `commands`, which has two bytes for each frame.
/// The caches start empty, and the first `warm_up` frames are not counted.
pub fn leg(warm_up: usize) -> Result<(), Box<dyn Error>> {
    let (mut game, mut director, mut vita) = start(Scenario::Campaign)?;
    game.lend(Memory { snapshots: page_aligned(Memory::SNAPSHOTS_BYTES), ..Memory::default() });
    game.load_snapshot(read("snapshot")?)?;
    let pairs = read("commands")?.as_chunks().0.iter();
    let mut pilots = pairs.map(|&[held, aim]| Pilot::Given(Commands { held, aim }));
    Mark::EmptyCaches.send();
    for pilot in pilots.by_ref().take(warm_up) {
        game.set_pilot(pilot);
        director.tick(&mut game);
        vita.present(&mut game);
        game.end_frame(0);
    }
    count((game, director, vita), pilots.len() as u32, |game, _| {
        game.set_pilot(pilots.next().unwrap_or_default());
    })
}

/// Counts up to `frames`, but not what `prepare` does before each.
fn count(
    (mut game, mut director, mut vita): (Hadal<'_>, Box<Director>, Vita),
    frames: u32,
    mut prepare: impl FnMut(&mut Hadal<'_>, &Director),
) -> Result<(), Box<dyn Error>> {
    // Its size is fixed, so that the length of a run moves nothing in memory.
    let mut capture = Vec::with_capacity(MAX_RECORD_BYTES << 16);
    game.profiler().set_clock(CLOCK);
    game.profiler().set_observer(|zone| Mark::Zone(zone.map(|zone| zone.0)).send());
    profiling::describe(&mut game, "ARMv7 under QEMU", |record| capture.extend(record.encode()));
    for frame in 1..=frames {
        prepare(&mut game, &director);
        let before = allocator::count();
        // One zone round it all, so that no instruction of the frame goes uncharged.
        game.profiler().enter(zones::TICK);
        director.tick(&mut game);
        vita.present(&mut game);
        game.end_frame((allocator::count() - before).into());
        game.profiler().leave();
        Mark::EndFrame.send();
        capture.extend(
            game.profiler().last_sample().into_iter().flat_map(|&it| Record::Frame(it).encode()),
        );
        if frame.is_multiple_of(PROGRESS_FRAMES) {
            eprintln!("modelled {frame} frames");
        }
        if director.is_over(&game) {
            break;
        }
    }
    let mut out = std::io::stdout();
    out.write_all(&game.summary().state_hash.to_le_bytes())?;
    out.write_all(&capture)?;
    Ok(out.flush()?)
}

/// Counts a second of the first stage as one frame, with the profiler given a clock or not.
pub fn overhead(clocked: bool) -> Result<(), Box<dyn Error>> {
    let (mut game, mut director, mut vita) = start(Scenario::Stage(1))?;
    if clocked {
        game.profiler().set_clock(CLOCK);
    }
    for tick in 0..=hadal_engine::TICK_HZ {
        director.tick(&mut game);
        vita.present(&mut game);
        game.end_frame(0);
        if tick == 0 {
            Mark::Zone(Some(0)).send();
        }
    }
    Mark::EndFrame.send();
    Ok(())
}
