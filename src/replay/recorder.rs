//! Records runs through a small ring that the platform drains after each tick.
//! If the platform falls behind, the recording stops: it may be short, but never has a gap.

use hadal_engine::persist::{Persist, Writer};
use heapless::Deque;
use xxhash_rust::xxh32::Xxh32;

use super::{BLOCK_BYTES, CHECKPOINT_BYTES, CHECKPOINT_TICKS, Checkpoint, KIND, Opening};
use crate::world::World;
use crate::{Commands, Hadal, SceneId, envelope};

/// One block, and the empty last block that may follow it in the same tick.
const RING_BYTES: usize = BLOCK_BYTES + 32;

/// A step in the writing of replay files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// A new file starts.
    Begin,
    /// These bytes come next in it.
    Bytes(&'a [u8]),
    /// The file is whole.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Idle,
    /// The platform has yet to be given the envelope.
    Opening {
        midway: bool,
    },
    Running,
}

pub(crate) struct Recorder {
    wanted: bool,
    step: Step,
    ticks: u32,
    checksum: Option<Xxh32>,
    ring: Deque<u8, RING_BYTES>,
    /// How much of the ring is whole blocks.
    ready_bytes: usize,
    /// How much of that belongs to a file that has ended.
    ending_bytes: Option<usize>,
}

impl Recorder {
    pub const fn new() -> Self {
        Self {
            wanted: false,
            step: Step::Idle,
            ticks: 0,
            checksum: None,
            ring: Deque::new(),
            ready_bytes: 0,
            ending_bytes: None,
        }
    }

    /// Starts on a run that has just begun.
    pub fn begin(&mut self) {
        self.restart(Step::Opening { midway: false });
    }

    /// Starts from the world as it stands.
    pub fn begin_midway(&mut self) {
        self.restart(Step::Opening { midway: true });
    }

    fn restart(&mut self, step: Step) {
        while self.ring.len() > self.ready_bytes && self.ring.pop_back().is_some() {}
        (self.ticks, self.checksum) = (0, None);
        self.step = if self.wanted { step } else { Step::Idle };
    }

    /// Notes the commands that have just moved `world` on.
    pub fn record(&mut self, commands: Commands, world: &World) {
        match self.step {
            Step::Idle => {}
            // The state to start from has gone by, so start from this one.
            Step::Opening { midway: true } => {}
            Step::Opening { midway: false } | Step::Running => {
                self.put(&[commands.held, commands.aim]);
                self.ticks = self.ticks.wrapping_add(1);
                if self.ticks.is_multiple_of(CHECKPOINT_TICKS) {
                    self.end_block(world);
                }
            }
        }
    }

    /// Ends the recording, if there is one. `world` must be as its last commands left it.
    pub fn end(&mut self, world: &World) {
        if self.step == Step::Running {
            self.end_block(world);
            self.ending_bytes = Some(self.ready_bytes);
        } else if self.step != Step::Idle {
            self.ready_bytes = self.ending_bytes.unwrap_or(0);
        }
        self.restart(Step::Idle);
    }

    fn end_block(&mut self, world: &World) {
        let (state_hash, score) = (world.state_hash(), world.score.points);
        let mut bytes = [0; CHECKPOINT_BYTES];
        Checkpoint { tick: self.ticks, state_hash, score }.save(&mut Writer::new(&mut bytes));
        self.put(&bytes);
        let checksum = self.checksum.as_ref().map_or(0, Xxh32::digest);
        self.put(&checksum.to_le_bytes());
        (self.checksum, self.ready_bytes) = (None, self.ring.len());
    }

    fn put(&mut self, bytes: &[u8]) {
        self.checksum.get_or_insert_with(|| Xxh32::new(0)).update(bytes);
        if self.step != Step::Idle && bytes.iter().any(|&byte| self.ring.push_back(byte).is_err()) {
            self.restart(Step::Idle);
        }
    }

    fn hand_over(&mut self, len_bytes: usize, sink: &mut dyn FnMut(Piece<'_>)) {
        if len_bytes > 0 {
            sink(Piece::Bytes(self.ring.make_contiguous().get(..len_bytes).unwrap_or_default()));
            (0..len_bytes).for_each(|_| _ = self.ring.pop_front());
            self.ready_bytes -= len_bytes;
        }
    }
}

impl Hadal<'_> {
    /// Records every run from now on, the present one included.
    /// The platform must then call [`Hadal::drain_recording`] after each tick.
    pub fn start_recording(&mut self) {
        let session = &mut self.state.session;
        if !core::mem::replace(&mut session.recorder.wanted, true)
            && session.scenes.contains(SceneId::Dive)
        {
            session.recorder.restart(Step::Opening { midway: session.world.ticks != 0 });
        }
    }

    /// Hands `sink` what has been recorded since the last call. A recording ends when its run is
    /// left, so call this once more after [`Hadal::shut_down`].
    pub fn drain_recording(&mut self, sink: &mut dyn FnMut(Piece<'_>)) {
        let (recorder, world) = (&mut self.state.session.recorder, &self.state.session.world);
        if let Some(len_bytes) = recorder.ending_bytes.take() {
            recorder.hand_over(len_bytes, sink);
            sink(Piece::End);
        }
        if let Step::Opening { midway } = recorder.step {
            let rules = self.lent.shelf.rules(self.state.rules_at).unwrap_or(self.pack.rules);
            let opening = Opening { setup: world.setup, midway };
            sink(Piece::Begin);
            let written =
                envelope::write(KIND, &rules, |out| opening.write(world, out), &mut |bytes| {
                    sink(Piece::Bytes(bytes));
                });
            recorder.step = if written.is_ok() { Step::Running } else { Step::Idle };
        }
        recorder.hand_over(recorder.ready_bytes, sink);
    }
}
