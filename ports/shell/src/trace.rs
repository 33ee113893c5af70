//! Plays a replay and prints digests of its states, pixels and samples. Every CPU must print the
//! same lines, so this is the first thing to run on a new one.

use core::fmt::{self, Write};

use hadal::engine::input::Devices;
use hadal::engine::persist::{self, Persist, Reader};
use hadal::engine::raster::{Band, BandSink};
use hadal::{Hadal, Launch, Pilot, Replay};

use crate::TICK_SAMPLES;

/// The most that a job may take.
pub const MAX_JOB_BYTES: usize = 256 << 10;
const HEADER_BYTES: usize = hadal::engine::pack::ALIGN_BYTES;
const TAG: [u8; 4] = *b"HDTJ";
const VERSION: u32 = 1;
const LINE_TICKS: u32 = 600;
const MIX_PIECES: usize = 4;

/// What stands before a replay to make it a job: one frame in `stride` will be drawn.
pub fn job_header(stride: u32, replay_bytes: u32) -> [u8; HEADER_BYTES] {
    let mut header = [0; HEADER_BYTES];
    let words = [u32::from_le_bytes(TAG), VERSION, stride, replay_bytes];
    words.save(&mut persist::Writer::new(&mut header));
    header
}

/// The job that a debugger or an emulator has put at `address`, if there is one.
///
/// # Safety
/// [`MAX_JOB_BYTES`] from `address` must be readable, and must not change.
pub(crate) unsafe fn job_at(address: usize) -> Option<&'static [u8]> {
    let start = core::ptr::with_exposed_provenance(address);
    // SAFETY: the caller's promise.
    let bytes = unsafe { core::slice::from_raw_parts(start, MAX_JOB_BYTES) };
    bytes.starts_with(&TAG).then_some(bytes)
}

/// Plays `job`, which must be aligned like a pack. The last line starts with `trace`.
pub fn play(game: &mut Hadal<'_>, job: &[u8], out: &mut dyn Write) -> fmt::Result {
    let Some((stride, replay)) = open(job) else {
        return writeln!(out, "trace failed: not a job of version {VERSION} with a whole replay");
    };
    game.launch(Launch::Run(replay.setup()));
    let [mut states, mut pixels, mut samples] = [Digest(0); 3];
    let (mut drawn, mut loudest) = (0, 0);
    for tick in 0..replay.last().tick {
        game.set_pilot(Pilot::Given(replay.commands(tick).unwrap_or_default()));
        game.tick(&Devices::default());
        states.add(&game.summary().state_hash.to_le_bytes());
        if tick % stride == 0 {
            game.draw(&mut pixels);
            drawn += 1;
        }
        for _ in 0..MIX_PIECES {
            let mut piece = [0; TICK_SAMPLES / MIX_PIECES];
            game.mix(&mut piece);
            loudest = piece.iter().fold(loudest, |most, sample| sample.unsigned_abs().max(most));
            samples.add(bytemuck::cast_slice(&piece));
        }
        if (tick + 1) % LINE_TICKS == 0 || tick + 1 == replay.last().tick {
            writeln!(out, "tick {} states {states} pixels {pixels} samples {samples}", tick + 1)?;
        }
    }
    let matches = game.summary().state_hash == replay.last().state_hash;
    let verdict = if matches { "matches the recording" } else { "failed: it left the recording" };
    writeln!(out, "trace {verdict}; {drawn} frames drawn, loudest sample {loudest}")
}

fn open(job: &[u8]) -> Option<(u32, Replay<'_>)> {
    let [_, version, stride, replay_bytes]: [u32; 4] = Reader(job).read().ok()?;
    let replay = Replay::open(job.get(HEADER_BYTES..)?.get(..replay_bytes as usize)?).ok()?;
    (job.starts_with(&TAG) && version == VERSION && stride > 0).then_some((stride, replay))
}

/// A hash of everything added so far.
#[derive(Clone, Copy)]
struct Digest(u32);

impl Digest {
    fn add(&mut self, bytes: &[u8]) {
        self.0 = xxhash_rust::xxh32::xxh32(bytes, self.0);
    }
}

impl BandSink for Digest {
    fn band(&mut self, band: Band<'_>) {
        if band.top() == 0 {
            self.add(bytemuck::cast_slice(band.palette()));
        }
        band.rows().for_each(|row| self.add(row));
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}
