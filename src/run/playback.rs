//! Moves a run along a replay, to wherever the playhead is sent.
//! Every checkpoint on the way is compared, and nothing is played past one that differs.

use core::fmt;

use hadal_engine::Blank;
use hadal_engine::persist::Persist;

use super::{Context, Run};
use crate::formats::Refusal;
use crate::formats::replay::{CHECKPOINT_TICKS, Opening, Replay};
use crate::sim::{Commands, Input, Sim, Start};

/// Bounds the work of one frame; a longer seek takes several.
const MAX_TICKS_PER_FRAME: u32 = CHECKPOINT_TICKS;
const MIN_KEYFRAME_TICKS: u32 = 60;

/// The first checkpoint at which playing a replay did not give what was recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
#[non_exhaustive]
pub struct Mismatch {
    /// How many ticks in it is.
    pub tick: u32,
    /// The state hash in the replay.
    pub recorded_hash: u64,
    /// The state hash that playing gave.
    pub played_hash: u64,
}

impl Mismatch {
    /// Which checkpoint it is, counted from 1.
    pub fn checkpoint(&self) -> u32 {
        self.tick.div_ceil(CHECKPOINT_TICKS).max(1)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "mismatch at checkpoint {}, frame {}", self.checkpoint(), self.tick)
    }
}

/// How far a replay has been played.
#[derive(Blank, Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
#[non_exhaustive]
pub struct Playback {
    /// Ticks played.
    pub tick: u32,
    /// Where it ends: at its last checkpoint, or at the mismatch.
    pub end_tick: u32,
    /// Whether the replay reaches the end of its recording.
    pub complete: bool,
    /// The first checkpoint that differed.
    pub mismatch: Option<Mismatch>,
}

impl Playback {
    /// Whether there is no more to play.
    pub fn is_over(&self) -> bool {
        self.tick >= self.end_tick
    }
}

/// What the scene that shows a replay asks for, and what has come of it.
#[derive(Blank, Debug, Persist)]
pub(crate) struct Playhead {
    pub playback: Playback,
    pub goal_tick: u32,
    /// Ticks played in each frame.
    pub speed: u8,
    pub paused: bool,
    /// Tells the replay from another, since a snapshot does not carry it.
    replay_id: u64,
}

impl Playhead {
    /// At the start of `replay`.
    pub fn new(replay: &Replay<'_>) -> Self {
        let (end_tick, complete) = (replay.last().tick, replay.is_complete());
        let playback = Playback { end_tick, complete, ..Playback::BLANK };
        Self { playback, speed: 1, replay_id: id(replay), ..Self::BLANK }
    }

    pub fn is_in(&self, replay: &Replay<'_>) -> bool {
        self.replay_id == id(replay)
    }

    fn compare(&mut self, replay: &Replay<'_>, sim: &Sim) {
        let tick = self.playback.tick;
        for recorded in replay.checkpoints_at(tick) {
            let (recorded_hash, played_hash) = (recorded.state_hash, sim.state_hash());
            if (recorded_hash, recorded.score) != (played_hash, sim.score().points()) {
                self.playback.mismatch = Some(Mismatch { tick, recorded_hash, played_hash });
                (self.playback.end_tick, self.goal_tick) = (tick, tick);
            }
        }
    }
}

fn id(replay: &Replay<'_>) -> u64 {
    replay.last().state_hash ^ u64::from(replay.envelope().checksum)
}

impl Run {
    /// Becomes the run that `replay` starts from, under its revision. A refusal leaves no run.
    pub fn restart_replay(
        &mut self,
        head: &mut Playhead,
        replay: &Replay<'_>,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let revision = replay.envelope().revision();
        if replay.starts_midway() {
            let loaded = replay.envelope().read_state(|from| {
                from.read::<Opening>()?;
                self.restore(revision, from)?;
                self.check(cx.rules(), from)
            });
            loaded.inspect_err(|_| self.open())?;
        } else {
            self.start(Start { revision, ..replay.setup().into() }, cx);
        }
        self.forfeit_rank();
        head.playback.tick = 0;
        head.compare(replay, &self.sim);
        Ok(())
    }

    pub(super) fn play_back(&mut self, head: &mut Playhead, cx: &mut Context<'_>) {
        let Some(replay) = cx.replay.filter(|replay| head.is_in(replay)) else { return };
        // The whole replay fits the keyframes.
        let spacing =
            replay.last().tick.div_ceil(cx.keyframes.slots().max(1)).max(MIN_KEYFRAME_TICKS);
        let is_seeking = head.goal_tick != head.playback.tick;
        if !is_seeking && !head.paused {
            head.goal_tick = head.goal_tick.saturating_add(head.speed.into());
        }
        head.goal_tick = head.goal_tick.min(head.playback.end_tick).min(replay.last().tick);
        if is_seeking {
            self.seek(head, &replay, spacing, cx);
        } else if head.playback.is_over() && self.sim.finish().is_some() {
            // The last explosion plays out.
            self.step(Input::Ship(Commands::NONE), cx);
        }
        for _ in 0..MAX_TICKS_PER_FRAME {
            let tick = head.playback.tick;
            let Some(commands) = replay.commands(tick).filter(|_| tick < head.goal_tick) else {
                break;
            };
            if tick.is_multiple_of(spacing) {
                cx.keyframes.keep(tick / spacing, self);
            }
            self.step(Input::Ship(commands), cx);
            head.playback.tick += 1;
            head.compare(&replay, &self.sim);
        }
    }

    /// Goes back, or skips ahead, to the last keyframe that is not past the goal.
    fn seek(
        &mut self,
        head: &mut Playhead,
        replay: &Replay<'_>,
        spacing: u32,
        cx: &mut Context<'_>,
    ) {
        let is_backwards = head.goal_tick < head.playback.tick;
        let first = if is_backwards { 1 } else { head.playback.tick / spacing + 1 };
        match (first..=head.goal_tick / spacing).rfind(|&number| cx.keyframes.restore(number, self))
        {
            Some(number) => head.playback.tick = number * spacing,
            // It started before, unless a snapshot has since brought other rules.
            None if is_backwards && self.restart_replay(head, replay, cx).is_err() => {
                head.playback.end_tick = head.playback.tick;
            }
            None => {}
        }
    }
}
