//! Moves the world along a replay, to wherever the playhead is sent.
//! Every checkpoint on the way is compared, and nothing is played past one that differs.

use hadal_engine::persist::Persist;

use core::fmt;

use super::{CHECKPOINT_TICKS, Replay};
use crate::context::Context;
use crate::envelope::FileError;
use crate::lent::{History, RulesAt};
use crate::scenes::Handoff;
use crate::session::Session;
use crate::world::World;
use crate::{Hadal, Launch, SceneId};

/// Bounds the work of one frame; a longer seek takes several.
const MAX_TICKS_PER_FRAME: u32 = CHECKPOINT_TICKS;
const MIN_MOMENT_TICKS: u32 = 60;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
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
#[derive(Debug, Persist)]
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
    pub const BLANK: Self = Self {
        playback: Playback { tick: 0, end_tick: 0, complete: false, mismatch: None },
        goal_tick: 0,
        speed: 0,
        paused: false,
        replay_id: 0,
    };

    /// Goes back, or skips ahead, to the last moment in `history` that is not past the goal.
    fn leap(
        &mut self,
        replay: &Replay<'_>,
        world: &mut World,
        history: &History<'_>,
        cx: &mut Context<'_>,
    ) {
        let (spacing, backwards) = (spacing(replay, history), self.goal_tick < self.playback.tick);
        let first = if backwards { 1 } else { self.playback.tick / spacing + 1 };
        match (first..=self.goal_tick / spacing).rfind(|&moment| history.restore(moment, world)) {
            Some(moment) => self.playback.tick = moment * spacing,
            None if backwards => self.restart(replay, world, cx),
            None => {}
        }
    }

    fn restart(&mut self, replay: &Replay<'_>, world: &mut World, cx: &mut Context<'_>) {
        if !replay.starts_midway() || replay.load_start(world).is_err() {
            world.begin(replay.setup(), cx);
        }
        (self.playback.tick, world.ranked.0) = (0, false);
        self.compare(replay, world);
    }

    fn compare(&mut self, replay: &Replay<'_>, world: &World) {
        let tick = self.playback.tick;
        for recorded in replay.checkpoints_at(tick) {
            let (recorded_hash, played_hash) = (recorded.state_hash, world.state_hash());
            if (recorded_hash, recorded.score) != (played_hash, world.score.points) {
                self.playback.mismatch = Some(Mismatch { tick, recorded_hash, played_hash });
                (self.playback.end_tick, self.goal_tick) = (tick, tick);
            }
        }
    }
}

fn id(replay: &Replay<'_>) -> u64 {
    replay.last().state_hash ^ u64::from(replay.envelope.checksum)
}

/// Ticks from one moment in the history to the next, such that the whole replay fits.
fn spacing(replay: &Replay<'_>, history: &History<'_>) -> u32 {
    replay.last().tick.div_ceil(history.slots().max(1)).max(MIN_MOMENT_TICKS)
}

/// One frame of playback, if a replay is being watched.
pub(crate) fn turn(
    session: &mut Session,
    replay: Option<Replay<'_>>,
    history: &mut History<'_>,
    cx: &mut Context<'_>,
) {
    if session.scenes.top() != Some(SceneId::Watch) {
        return;
    }
    let (head, world) = (&mut session.pages.watch.head, &mut session.world);
    let Some(replay) = replay.filter(|replay| id(replay) == head.replay_id) else {
        return session.go(SceneId::Title, Handoff::None);
    };
    let seeking = head.goal_tick != head.playback.tick;
    if !seeking && !head.paused {
        head.goal_tick = head.goal_tick.saturating_add(head.speed.into());
    }
    head.goal_tick = head.goal_tick.min(head.playback.end_tick).min(replay.last().tick);
    if seeking {
        head.leap(&replay, world, history, cx);
    } else if head.playback.is_over() && world.finish.is_some() {
        world.effects.settle(cx);
    }
    let spacing = spacing(&replay, history);
    for _ in 0..MAX_TICKS_PER_FRAME {
        let tick = head.playback.tick;
        let Some(commands) = replay.commands(tick).filter(|_| tick < head.goal_tick) else { break };
        if tick.is_multiple_of(spacing) {
            history.keep(tick / spacing, world);
        }
        world.tick(commands, cx);
        head.playback.tick += 1;
        head.compare(&replay, world);
    }
}

impl<'a> Hadal<'a> {
    /// Leaves whatever is showing and plays `replay` from where it lies, under its own rules and
    /// today's art. This needs no lent memory. Each tick then plays one of the replay's, unless
    /// the devices say otherwise.
    pub fn watch(&mut self, replay: &Replay<'a>) -> Result<(), FileError> {
        self.launch(Launch::Title);
        self.lent.shelf.hold(replay);
        self.start_playback(replay)
    }

    /// As [`Hadal::watch`], from a copy in [`Memory::replay`](crate::Memory::replay).
    pub fn watch_copy(&mut self, replay: &Replay<'_>) -> Result<(), FileError> {
        self.launch(Launch::Title);
        self.lent.shelf.hold_copy(replay)?;
        self.start_playback(replay)
    }

    fn start_playback(&mut self, replay: &Replay<'_>) -> Result<(), FileError> {
        replay.load_start(&mut self.state.session.world)?;
        let is_own = replay.envelope.rules == self.pack.rules.part.bytes();
        self.use_rules(if is_own { RulesAt::OwnPack } else { RulesAt::Replay });
        self.lent.history.clear();
        let (end_tick, complete) = (replay.last().tick, replay.is_complete());
        let playback = Playback { end_tick, complete, ..Playback::default() };
        let mut head = Playhead { playback, speed: 1, replay_id: id(replay), ..Playhead::BLANK };
        self.with_context(|session, cx| {
            head.restart(replay, &mut session.world, cx);
            session.pages.watch.head = head;
        });
        self.enter_loaded(SceneId::Watch);
        Ok(())
    }

    /// How far the replay that is being watched has come.
    pub fn playback(&self) -> Option<Playback> {
        let session = &self.state.session;
        session.scenes.contains(SceneId::Watch).then_some(session.pages.watch.head.playback)
    }
}
