//! Cuts the campaign into legs that the model can play apart. The bot flies once, on this machine;
//! a leg is a snapshot of that run, the commands that follow it, and the state that they lead to.

use std::ops::Range;

use anyhow::ensure;
use hadal::{Commands, Hadal, Launch, Memory, Pilot, SNAPSHOT_BYTES, State};
use hadal_engine::audio::FRAMES_PER_TICK;
use hadal_engine::input::Devices;
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};

use super::Subject;
use crate::profile::loads::Director;

/// Frames that fill the caches before a leg is counted.
const WARM_UP_FRAMES: u32 = 8;

pub struct Leg {
    pub snapshot: Vec<u8>,
    /// The first frame after the snapshot.
    start: u32,
    /// The frames that are counted.
    pub frames: Range<u32>,
    /// One for each frame from `start` on.
    pub commands: Vec<Commands>,
    pub final_hash: u64,
}

/// The legs, and the stage that each frame of the run is in.
pub struct Plan {
    pub legs: Vec<Leg>,
    pub stages: Vec<u8>,
}

impl Plan {
    /// A leg of the subject's length from each of `firsts`. With none, a leg for each stage.
    pub fn new(subject: &Subject<'_>, firsts: &[u32]) -> anyhow::Result<Self> {
        let (mut state, mut director) = (Box::<State>::default(), Box::<Director>::default());
        let mut game = Hadal::start(&mut state, subject.pack, Launch::Title);
        director.start(subject.scenario, &mut game, |_| {})?;
        let last_first = firsts.iter().copied().max().unwrap_or(0);
        let end = last_first.saturating_add(subject.frames);
        let Self { mut legs, mut stages } = Self { legs: Vec::new(), stages: Vec::new() };
        for frame in 0..end {
            for &first in firsts.iter().filter(|it| it.saturating_sub(WARM_UP_FRAMES) == frame) {
                legs.push(Leg::new(&game, frame, first..first.saturating_add(subject.frames))?);
            }
            let stage = game.status().stage;
            if firsts.is_empty() && stages.last() != Some(&stage) {
                // The leg before counts the stage's first frames, with the caches as it leaves them.
                let first = if frame == 0 { 0 } else { end.min(frame + WARM_UP_FRAMES) };
                if let Some(before) = legs.last_mut() {
                    before.frames.end = first;
                }
                legs.push(Leg::new(&game, frame, first..end)?);
            }
            stages.push(stage);
            let commands = director.plan(&mut game).unwrap_or_default();
            director.tick(&mut game);
            // The snapshots must hold the voices that would be sounding.
            game.mix(&mut [0; 2 * FRAMES_PER_TICK]);
            let is_over = director.is_over(&game);
            for leg in legs.iter_mut().filter(|leg| frame < leg.frames.end) {
                leg.commands.push(commands);
                if is_over || frame + 1 == leg.frames.end {
                    (leg.frames.end, leg.final_hash) = (frame + 1, game.summary().state_hash);
                }
            }
            if is_over {
                break;
            }
        }
        let frames = stages.len();
        ensure!((last_first as usize) < frames, "--from {last_first}: the run has {frames} frames");
        legs.retain(|leg| !leg.frames.is_empty());
        Ok(Self { legs, stages })
    }
}

impl Leg {
    fn new(game: &Hadal<'_>, start: u32, frames: Range<u32>) -> anyhow::Result<Self> {
        let mut snapshot = vec![0; SNAPSHOT_BYTES];
        game.save_snapshot(&mut snapshot)?;
        Ok(Self { snapshot, start, frames, commands: Vec::new(), final_hash: 0 })
    }

    pub fn warm_up_frames(&self) -> u32 {
        self.frames.start - self.start
    }

    /// One of its frames, as a PNG file.
    pub fn screenshot(&self, subject: &Subject<'_>, frame: u32) -> anyhow::Result<Vec<u8>> {
        let (mut state, mut lent) = (Box::<State>::default(), vec![0; Memory::SNAPSHOTS_BYTES]);
        let mut game = Hadal::start(&mut state, subject.pack, Launch::Title);
        game.lend(Memory { snapshots: &mut lent, ..Memory::default() });
        game.load_snapshot(&self.snapshot)?;
        for (&commands, _) in self.commands.iter().zip(self.start..=frame) {
            game.set_pilot(Pilot::Given(commands));
            game.tick(&Devices::default());
        }
        let mut screen = vec![0; WIDTH_PX * HEIGHT_PX];
        game.draw(&mut Frame32::new(&mut screen, WIDTH_PX, PixelFormat::Xrgb8888));
        Ok(hadal_report::png(&screen)?)
    }
}
