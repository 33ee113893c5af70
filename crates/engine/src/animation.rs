//! The one clip that an actor shows. Requests wait for the end of the frame, and the last wins.

use hadal_pack::clips::{ClipId, Clips};

use crate::persist::Persist;

/// An actor's place in its clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
pub struct Animator {
    clip: ClipId,
    requested: ClipId,
    step: u16,
    shown_ticks: u8,
    has_request: bool,
}

impl Animator {
    /// At the start of `clip`.
    pub const fn new(clip: ClipId) -> Self {
        Self { clip, requested: ClipId(0), step: 0, shown_ticks: 0, has_request: false }
    }

    /// Asks for `clip` from the next [`Animator::advance`] on. A loop that is already playing
    /// goes on; a one-shot starts again. [`ClipId::NONE`] asks for nothing.
    pub fn request(&mut self, clip: ClipId) {
        if clip != ClipId::NONE {
            (self.requested, self.has_request) = (clip, true);
        }
    }

    /// Moves on by one tick. False once a one-shot has ended with no clip to follow it.
    pub fn advance(&mut self, clips: &Clips<'_>) -> bool {
        let playing = self.clip.of(clips.clips);
        let looping = playing.is_some_and(|clip| clip.looping != 0);
        if core::mem::take(&mut self.has_request) && !(looping && self.requested == self.clip) {
            *self = Self::new(self.requested);
            return true;
        }
        let Some(clip) = playing else { return false };
        self.shown_ticks = self.shown_ticks.saturating_add(1);
        if self.shown_ticks < clip.hold_ticks {
            return true;
        }
        if u32::from(self.step) + 1 < clip.steps.count {
            (self.step, self.shown_ticks) = (self.step.wrapping_add(1), 0);
        } else if looping {
            *self = Self::new(self.clip);
        } else if clip.next != ClipId::NONE {
            *self = Self::new(clip.next);
        } else {
            return false;
        }
        true
    }

    /// The clip that is showing.
    pub fn clip(&self) -> ClipId {
        self.clip
    }

    /// The frame of the clip's sprite that is showing.
    pub fn frame(&self, clips: &Clips<'_>) -> u16 {
        let steps = self.clip.of(clips.clips).map_or(&[][..], |clip| clip.steps.of(clips.steps));
        steps.get(usize::from(self.step)).copied().map_or(0, u16::from)
    }
}

/// The frame that `clip` shows `tick` ticks in, if played round and round. For pictures that
/// need no state of their own, such as a menu's cursor or all the bullets of one look.
pub fn frame_at(clips: &Clips<'_>, clip: ClipId, tick: u32) -> u16 {
    let frame = clip.of(clips.clips).and_then(|clip| {
        let step = tick.checked_div(clip.hold_ticks.into())?.checked_rem(clip.steps.count)?;
        clip.steps.of(clips.steps).get(step as usize)
    });
    frame.copied().map_or(0, u16::from)
}
