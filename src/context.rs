//! What game code may reach beyond its own state. There are no globals.

use hadal_engine::animation::Animator;
use hadal_engine::audio::Sound;
use hadal_engine::math::Vec2;
use hadal_engine::profile::{Profiler, Zone};
use hadal_pack::clips::{ClipId, MAX_CLIPS};
use hadal_pack::graphics::{FrameId, Sheet};
use hadal_pack::rules::Rules;
use hadal_pack::{Name, Pack};

use crate::assets::{Clip, Sfx};

/// Joins the code's names to the rules in use, and those rules to the media in use, so that a
/// replay's old rules run with today's code and art.
#[derive(Debug)]
pub(crate) struct Links {
    clips: [ClipId; Clip::NAMES.len()],
    sheets: [Sheet; MAX_CLIPS],
}

impl Links {
    pub const fn new() -> Self {
        Self { clips: [ClipId(0); Clip::NAMES.len()], sheets: [Sheet::MISSING; MAX_CLIPS] }
    }

    pub fn join(&mut self, pack: &Pack<'_>) {
        for (id, name) in self.clips.iter_mut().zip(Clip::NAMES) {
            *id = pack.rules.clips.id(name);
        }
        self.sheets.fill(Sheet::MISSING);
        for (sheet, clip) in self.sheets.iter_mut().zip(pack.rules.clips.clips) {
            *sheet = pack.graphics.sprite(clip.sprite);
        }
    }
}

/// The pack in use, read-only.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Content<'a> {
    pub pack: &'a Pack<'a>,
    pub links: &'a Links,
}

impl Content<'_> {
    pub fn clip(self, clip: Clip) -> ClipId {
        self.links.clips.get(clip as usize).copied().unwrap_or(ClipId::NONE)
    }

    pub fn sheet(self, clip: ClipId) -> Sheet {
        clip.of(&self.links.sheets).copied().unwrap_or(Sheet::MISSING)
    }

    pub fn frame(self, animator: &Animator) -> FrameId {
        self.sheet(animator.clip()).frame(animator.frame(&self.pack.rules.clips))
    }
}

/// Passed down through a tick.
pub(crate) struct Context<'a> {
    pub content: Content<'a>,
    pub sound: &'a mut Sound,
    pub profiler: &'a mut Profiler,
}

impl<'a> Context<'a> {
    pub fn rules(&self) -> &'a Rules<'a> {
        &self.content.pack.rules
    }

    pub fn play(&mut self, sfx: Sfx) {
        self.sound.post(&self.content.pack.audio, sfx.name(), 0);
    }

    /// Plays a sound from where it happens on screen.
    pub fn play_at(&mut self, sound: Name, position: Vec2) {
        let pan = (position.pixel().0 - 240) >> 2;
        self.sound.post(&self.content.pack.audio, sound, pan.clamp(-100, 100) as i8);
    }

    /// Runs `work` with its time charged to `zone`.
    pub fn zone<R>(&mut self, zone: Zone, work: impl FnOnce(&mut Self) -> R) -> R {
        self.profiler.enter(zone);
        let result = work(self);
        self.profiler.leave();
        result
    }
}
