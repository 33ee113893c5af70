//! The button in a corner that goes back or pauses, since a finger has no Escape key.
//! It is there only while the pointer is the device in use.

use hadal_engine::input::Button;

use super::controls::{DeviceInUse, Input};
use super::{SceneId, Session};
use crate::view::{Canvas, Ink, Pen, colour};

#[derive(Clone, Copy)]
enum Corner {
    Back,
    Pause,
}

impl Corner {
    const fn area(self) -> [i32; 4] {
        match self {
            Self::Back => [0, 16, 52, 22],
            Self::Pause => [0, 250, 24, 22],
        }
    }
}

impl Session {
    fn corner(&self) -> Option<Corner> {
        let corner = match self.scenes.top()? {
            SceneId::Title
            | SceneId::Pause
            | SceneId::GameOver
            | SceneId::Demo
            | SceneId::Study => None,
            SceneId::Watch if !self.shows_replay_controls() => None,
            SceneId::Dive => Some(Corner::Pause),
            _ => Some(Corner::Back),
        };
        corner.filter(|_| self.controls.device().is_pointer())
    }

    /// `input`, with a click on the corner turned into a press of Escape.
    /// A mouse must have been shown the button; a finger has no way to call it up.
    pub(super) fn with_corner(&self, mut input: Input, device_before: DeviceInUse) -> Input {
        if let Some(([left, top, width, height], (x, y))) =
            self.corner().map(Corner::area).zip(input.click)
            && (device_before.is_pointer() || self.controls.device() == DeviceInUse::Touch)
            && (left..left + width).contains(&x)
            && (top..top + height).contains(&y)
        {
            input.pressed.set(Button::MouseLeft, false);
            input.pressed.set(Button::Escape, true);
            (input.click, input.back, input.pause) = (None, true, true);
        }
        input
    }

    pub(super) fn draw_corner(&self, canvas: &mut Canvas<'_>) {
        let Some(corner) = self.corner() else { return };
        let [left, top, width, height] = corner.area();
        canvas.shade([left + 2, top + 2, width - 4, height - 4]);
        match corner {
            Corner::Back => _ = canvas.text(Pen::small(Ink::White), left + 7, top + 6, "< Back"),
            Corner::Pause => [8, 13]
                .into_iter()
                .for_each(|x| canvas.fill([left + x, top + 6, 3, 10], colour::CYAN)),
        }
    }
}
