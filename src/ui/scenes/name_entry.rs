//! Three letters, dialled with a pad or the arrows, or typed. A key that types does nothing else,
//! whatever it is bound to.

use hadal_engine::input::{Button, Layout};
use hadal_engine::persist::Persist;

use crate::assets::Sfx;
use crate::formats::Initials;
use crate::run::Context;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen, colour};

const DONE: u8 = Initials::LETTERS as u8;
/// Fire may still be being pressed from the run.
const DEAF_TICKS: u8 = 30;

#[derive(Debug, Default, Persist)]
pub(super) struct NameEntry {
    name: Initials,
    /// The letter being set, or [`DONE`].
    place: u8,
    deaf_ticks: u8,
}

/// How name entry ends.
pub(super) enum Outcome {
    Signed(Initials),
    Skipped,
}

fn letter_of(button: Button, layout: &Layout) -> Option<u8> {
    match (layout.label(button), <&str>::from(button).as_bytes()) {
        (Some(letter @ ('A'..='Z' | '.' | '-')), _) => Some(letter as u8),
        (_, b"Space") => Some(b' '),
        (_, &[b'D', b'i', b'g', b'i', b't', digit]) => Some(digit),
        _ => None,
    }
}

impl NameEntry {
    pub fn after_play() -> Self {
        Self { deaf_ticks: DEAF_TICKS, ..Self::starting_from(Initials::NONE) }
    }

    pub fn starting_from(name: Initials) -> Self {
        let name = if name == Initials::NONE { Initials::FIRST } else { name };
        Self { name, place: 0, deaf_ticks: 0 }
    }

    pub fn update(&mut self, input: &Input, cx: &mut Context<'_>) -> Option<Outcome> {
        if self.deaf_ticks > 0 {
            self.deaf_ticks -= 1;
            return None;
        }
        self.place = self.place.min(DONE);
        let before = (self.name, self.place);
        let letter_of = |button| letter_of(button, &input.layout);
        let typed = input.pressed.iter().find_map(letter_of);
        let is_typing = input.down.iter().any(|button| letter_of(button).is_some());
        let finishes = self.place == DONE || input.pressed.contains(Button::Enter);
        if let Some(letter) = typed.filter(|_| self.place < DONE) {
            self.name.set(self.place.into(), letter);
            self.place += 1;
        } else if input.confirm && finishes {
            cx.play(Sfx::Bonus);
            return Some(Outcome::Signed(self.name));
        } else if input.pressed.contains(Button::Escape) {
            cx.play(Sfx::MenuBack);
            return Some(Outcome::Skipped);
        } else if input.confirm || input.back || !is_typing {
            let along = i32::from(input.confirm) - i32::from(input.back) + input.step[0];
            self.name.dial(self.place.into(), -input.step[1]);
            self.place = self.place.saturating_add_signed(along as i8).min(DONE);
        }
        if (self.name, self.place) != before {
            cx.play(Sfx::MenuMove);
        }
        None
    }

    pub fn draw(&self, top: i32, canvas: &mut Canvas<'_>) {
        canvas.panel([130, top, 220, 54]);
        canvas.text(Pen::small(Ink::Cyan), 150, top + 13, "Your name");
        let letters = self.name.as_str().split_inclusive(|_| true).chain(["OK"]);
        for ((place, letter), x) in (0..).zip(letters).zip([236, 256, 276, 316]) {
            let (ink, line) = match place == self.place {
                true => (Ink::Gold, colour::GOLD),
                false => (Ink::White, colour::SLATE),
            };
            let half_px = if place == DONE { 14 } else { 8 };
            canvas.text(Pen::large(ink).centred(), x, top + 9, letter);
            canvas.fill([x - half_px, top + 28, 2 * half_px, 2], line);
        }
        canvas.text(
            Pen::small(Ink::Grey).centred(),
            240,
            top + 38,
            "Type it, or dial with up and down",
        );
    }
}
