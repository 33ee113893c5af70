//! All that one running script remembers between ticks. Every value of every field is safe.

use hadal_pack::patterns::{Basis, PatternId};

use super::machine::Pause;
use super::motion::{Changes, Motion, Setting};
use super::stack::Stack;
use super::{Field, LOCATE_TICKS, Launch, number};
use crate::persist::{Damaged, Persist, Reader, Writer};

/// In the Cortex-A9's cache a sleeping thread takes one line, and one that turns or speeds up two.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[cfg_attr(armv7_neon, repr(align(32)))]
pub(super) struct Thread<B> {
    pub(super) body: B,
    /// Commands run in the tick that brings this to zero or less.
    pub(super) sleep_ticks: i32,
    pub(super) setting: Setting,
    pub(super) is_changing: bool,
    /// False only if it has neither drift nor siblings, so that [`Thread::coast`] can steer it.
    pub(super) is_involved: bool,
    pub(super) motion: Motion,
    pub(super) changes: Changes,
    pub(super) pattern: PatternId,
    pub(super) address: u16,
    /// Whether other `top` actions of the same pattern share the body's motion.
    pub(super) has_siblings: bool,
    /// Set only within [`Scripts::run`](super::Scripts::run).
    pub(super) vanishes: bool,
    pub(super) has_shot_direction: bool,
    pub(super) has_shot_speed: bool,
    /// "The previous shot", which `sequence` counts from.
    pub(super) shot_direction: i32,
    pub(super) shot_speed: i32,
    pub(super) stack: Stack,
}

/// What is left of a thread's turn after [`Thread::coast`].
pub(super) enum Need {
    Commands,
    /// [`Thread::steer`], and then its commands if they are due.
    Steering,
    /// Its body is gone.
    Ending,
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
        let thread = Self::new(body, pattern, address, setting, motion);
        Self { has_siblings, is_involved: has_siblings, ..thread }
    }
}

impl<B: Copy> Thread<B> {
    #[inline(always)]
    pub(super) fn set_shot_speed(&mut self, basis: Basis, speed: i32) {
        self.shot_speed = match basis {
            Basis::Absolute | Basis::Aim => speed,
            Basis::Relative => speed.saturating_add(self.motion.speed),
            Basis::Sequence if self.has_shot_speed => speed.saturating_add(self.shot_speed),
            Basis::Sequence => number::UNIT_SPEED,
        };
        self.has_shot_speed = true;
    }

    /// With changes under way, it sleeps on its last instruction, at `address`, until they are over.
    #[inline]
    pub(super) fn end(&mut self, address: u16) -> Pause {
        if !self.is_changing {
            return Pause::End;
        }
        (self.address, self.sleep_ticks) = (address, self.changes.ticks_left());
        Pause::Sleep
    }

    /// Takes one tick of its changes. False if its body is gone.
    #[inline]
    pub(super) fn steer(&mut self, field: &mut impl Field<Body = B>) -> bool {
        self.is_changing = self.motion.advance_course(&mut self.changes)
            | self.motion.advance_drift(&mut self.changes);
        let is_there = field.locate(self.body).is_some();
        if is_there {
            field.steer(self.body, self.motion.velocity(self.setting));
        }
        is_there
    }

    /// The whole turn of a thread that only waits, turns or changes speed, as most do.
    #[inline(always)]
    pub(super) fn coast(&mut self, field: &mut impl Field<Body = B>) -> Option<Need> {
        self.sleep_ticks = self.sleep_ticks.wrapping_sub(1);
        if !self.is_changing {
            if self.sleep_ticks <= 0 {
                return Some(Need::Commands);
            }
            let looks = self.sleep_ticks & (LOCATE_TICKS - 1) == 0;
            return (looks && field.locate(self.body).is_none()).then_some(Need::Ending);
        }
        if self.is_involved {
            return Some(Need::Steering);
        }
        self.is_changing = self.motion.advance_course(&mut self.changes);
        let heading = self.setting.heading(self.motion.direction);
        if !field.steer_along(self.body, heading, number::speed_to_fx(self.motion.speed)) {
            return Some(Need::Ending);
        }
        (self.sleep_ticks <= 0).then_some(Need::Commands)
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
        self.is_involved =
            self.has_siblings || self.motion.drift != [0; 2] || self.changes.is_drifting();
        self.stack.load(from)
    }
}
