//! The pack in use, with the rules' clips joined to the media's sheets.

use hadal_engine::Blank;
use hadal_engine::animation::Animator;
use hadal_pack::Pack;
use hadal_pack::clips::{ClipId, MAX_CLIPS};
use hadal_pack::graphics::{FrameId, Sheet};

use crate::assets::Clip;
use crate::capacity::RAM_IS_SCARCE;

/// Where RAM is scarce, a clip's sheet is searched for each time.
const LINKED_SHEETS: usize = if RAM_IS_SCARCE { 0 } else { MAX_CLIPS };

/// Joins the code's names to the rules in use, and those rules to the media in use, so that a
/// replay's old rules run with today's code and art.
#[derive(Debug)]
pub(crate) struct Links {
    clips: [ClipId; Clip::NAMES.len()],
    sheets: [Sheet; LINKED_SHEETS],
}

impl Blank for Links {
    const BLANK: Self = Self { clips: Blank::BLANK, sheets: [Sheet::MISSING; _] };
}

impl Links {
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
        if RAM_IS_SCARCE {
            let clip = clip.of(self.pack.rules.clips.clips);
            return clip.map_or(Sheet::MISSING, |clip| self.pack.graphics.sprite(clip.sprite));
        }
        clip.of(&self.links.sheets).copied().unwrap_or(Sheet::MISSING)
    }

    pub fn frame(self, animator: &Animator) -> FrameId {
        self.sheet(animator.clip()).frame(animator.frame(&self.pack.rules.clips))
    }
}
