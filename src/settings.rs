//! The player's choices. They shape input, picture and sound, and never reach the simulation.

use hadal_engine::input::{Bindings, Button};
use strum::VariantArray;

use crate::Command;

/// What the player has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The buttons of each [`Command`].
    pub bindings: Bindings<{ Command::VARIANTS.len() }>,
}

hadal_engine::persist_struct!(Settings { bindings });

impl Settings {
    /// All zeroes, until the game starts.
    pub(crate) const BLANK: Self = Self { bindings: Bindings::new() };
}

impl Default for Settings {
    fn default() -> Self {
        use Button as B;
        // Some systems map keys by layout, so Z has its QWERTZ neighbour and Space beside it.
        let buttons: [&[Button]; Command::VARIANTS.len()] = [
            &[B::Up, B::W, B::PadUp],
            &[B::Down, B::S, B::PadDown],
            &[B::Left, B::A, B::PadLeft],
            &[B::Right, B::D, B::PadRight],
            &[B::Z, B::Y, B::Space, B::MouseLeft, B::PadSouth, B::PadR2],
            &[B::LeftShift, B::RightShift, B::PadR1, B::PadWest, B::PadL2],
            &[B::X, B::E, B::MouseRight, B::PadEast, B::PadL1],
            &[B::Escape, B::P, B::PadStart],
        ];
        let mut settings = Self::BLANK;
        for (command, buttons) in buttons.into_iter().enumerate() {
            settings.bindings.set(command, buttons);
        }
        settings
    }
}
