//! All that one running script remembers between ticks. Every value of every field is safe.

use hadal_pack::patterns::PatternId;

use super::motion::{Changes, Motion, Setting};
use super::stack::Stack;
use super::{Field, Launch, number};
use crate::persist::{Damaged, Persist, Reader, Writer};

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)] // All that a sleeping thread needs comes first, in one cache line.
pub(super) struct Thread<B> {
    pub(super) body: B,
    /// Commands run in the tick that brings this to zero or less.
    pub(super) sleep_ticks: i32,
    pub(super) is_changing: bool,
    /// Whether other `top` actions of the same pattern share the body's motion.
    pub(super) has_siblings: bool,
    /// Set only within [`Scripts::run`](super::Scripts::run).
    pub(super) vanishes: bool,
    pub(super) has_shot_direction: bool,
    pub(super) has_shot_speed: bool,
    pub(super) pattern: PatternId,
    pub(super) address: u16,
    pub(super) setting: Setting,
    /// "The previous shot", which `sequence` counts from.
    pub(super) shot_direction: i32,
    pub(super) shot_speed: i32,
    pub(super) motion: Motion,
    pub(super) changes: Changes,
    pub(super) stack: Stack,
}

impl<B: Copy + Default> Thread<B> {
    #[inline]
    pub(super) fn new(
        body: B,
        pattern: PatternId,
        address: u16,
        setting: Setting,
        motion: Motion,
    ) -> Self {
        Self { body, pattern, address, setting, motion, sleep_ticks: 1, ..Self::default() }
    }

    pub(super) fn top(
        body: B,
        pattern: PatternId,
        address: u16,
        launch: Launch,
        has_siblings: bool,
    ) -> Self {
        const DOWN: i32 = i32::MIN;
        let Launch { rank, turn, mirror, look } = launch;
        let setting = Setting { rank: number::to_decimal(rank), turn, mirror, look };
        let motion = Motion { direction: DOWN, ..Motion::default() };
        Self { has_siblings, ..Self::new(body, pattern, address, setting, motion) }
    }

    /// Takes one tick of its changes. Out of line, to keep the loop over sleeping threads short.
    #[inline(never)]
    pub(super) fn steer(&mut self, field: &mut impl Field<Body = B>) {
        self.is_changing = self.motion.advance(&mut self.changes);
        field.steer(self.body, self.motion.velocity(self.setting));
    }

    /// The same for all the `top` actions of one pattern on one body.
    #[inline]
    pub(super) fn family(&self) -> (B, PatternId) {
        (self.body, self.pattern)
    }
}

impl<B: Persist> Persist for Thread<B> {
    fn save(&self, out: &mut Writer<'_>) {
        self.body.save(out);
        [self.sleep_ticks, self.shot_direction, self.shot_speed].save(out);
        [self.is_changing, self.has_siblings, self.has_shot_direction, self.has_shot_speed]
            .save(out);
        [self.pattern.0, self.address].save(out);
        self.setting.save(out);
        self.motion.save(out);
        self.changes.save(out);
        self.stack.save(out);
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.vanishes = false;
        self.body.load(from)?;
        [self.sleep_ticks, self.shot_direction, self.shot_speed] = from.read()?;
        [self.is_changing, self.has_siblings, self.has_shot_direction, self.has_shot_speed] =
            from.read()?;
        [self.pattern.0, self.address] = from.read()?;
        self.setting.load(from)?;
        self.motion.load(from)?;
        self.changes.load(from)?;
        self.stack.load(from)
    }
}
