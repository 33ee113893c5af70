//! Prints digests of the states, pixels and samples of a game's autoplay. Every CPU must print the
//! same lines, so this is the first thing to run on a new one.

use core::fmt::{self, Write};

use hadal_engine::game::Game;
use hadal_engine::persist::{self, Persist, Reader};
use hadal_engine::raster::{Band, BandSink};

use crate::TICK_SAMPLES;

/// The most that a job may take.
pub const MAX_JOB_BYTES: usize = 256 << 10;
const HEADER_BYTES: usize = hadal_engine::pack::ALIGN_BYTES;
const TAG: [u8; 4] = *b"HDTJ";
const VERSION: u32 = 1;
const LINE_TICKS: u32 = 600;
const MIX_PIECES: usize = 4;

/// What to play. As bytes it is a header, and then the script.
pub struct Job<'a> {
    /// One frame in this many is drawn.
    pub stride: u32,
    /// A recording for [`Game::start_autoplay`]. If it is empty, the game's bot plays.
    pub script: &'a [u8],
    /// Stops after this many ticks; with 0, only when autoplay does.
    pub max_ticks: u32,
    /// The state hash that it must end on, or 0 if that is not known.
    pub final_hash: u64,
}

impl<'a> Job<'a> {
    /// What stands before the script.
    pub fn header(&self) -> [u8; HEADER_BYTES] {
        let mut header = [0; HEADER_BYTES];
        let mut out = persist::Writer::new(&mut header);
        TAG.save(&mut out);
        [VERSION, self.stride, self.script.len() as u32, self.max_ticks].save(&mut out);
        self.final_hash.save(&mut out);
        header
    }

    fn open(bytes: &'a [u8]) -> Option<Self> {
        let mut from = Reader(bytes.strip_prefix(&TAG)?);
        let [version, stride, script_bytes, max_ticks]: [u32; 4] = from.read().ok()?;
        let script = bytes.get(HEADER_BYTES..)?.get(..script_bytes as usize)?;
        let job = Self { stride, script, max_ticks, final_hash: from.read().ok()? };
        (version == VERSION && stride > 0).then_some(job)
    }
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

/// Plays a [`Job`], which must be aligned like a pack. The last line starts with `trace`.
pub fn play<'a>(game: &mut impl Game<'a>, job: &'a [u8], out: &mut dyn Write) -> fmt::Result {
    let Some(job) = Job::open(job) else {
        return writeln!(out, "trace failed: not a whole job of version {VERSION}");
    };
    if !game.start_autoplay(Some(job.script).filter(|script| !script.is_empty())) {
        return writeln!(out, "trace failed: the game cannot play this job");
    }
    let [mut states, mut pixels, mut samples] = [Digest(0); 3];
    let (mut ticks, mut drawn, mut loudest) = (0, 0, 0);
    let mut next = game.autoplay();
    while let Some(devices) = next {
        game.tick(&devices);
        states.add(&game.state_hash().to_le_bytes());
        if ticks % job.stride == 0 {
            game.draw(&mut pixels, "");
            drawn += 1;
        }
        for _ in 0..MIX_PIECES {
            let mut piece = [0; TICK_SAMPLES / MIX_PIECES];
            game.mix(&mut piece);
            loudest = piece.iter().fold(loudest, |most, sample| sample.unsigned_abs().max(most));
            samples.add(bytemuck::cast_slice(&piece));
        }
        ticks += 1;
        next = game.autoplay().filter(|_| ticks != job.max_ticks);
        if ticks % LINE_TICKS == 0 || next.is_none() {
            writeln!(out, "tick {ticks} states {states} pixels {pixels} samples {samples}")?;
        }
    }
    let verdict = match job.final_hash {
        0 => "ended",
        hash if hash == game.state_hash() => "matches the recording",
        _ => "failed: it left the recording",
    };
    writeln!(out, "trace {verdict}; {drawn} frames drawn, loudest sample {loudest}")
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
