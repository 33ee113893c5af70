//! The desktop's two files, in the terms of its storage.

use std::string::ToString;
use std::vec::Vec;

use hadal_desktop::storage::{DecodeError, Document};

use super::stored::settings_text::{self, Keys, TextError};
use super::stored::{Records, SaveError, Saved};
use crate::ui::Settings;

impl Document for Records {
    const MAX_BYTES: u64 = Self::FULL_BYTES as u64;

    fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        Saved::parse(bytes).map_err(|refusal| match refusal.error {
            SaveError::Newer { .. } => DecodeError::Newer(refusal.to_string()),
            _ => DecodeError::Damaged(refusal.to_string()),
        })
    }

    fn encode(&self, _stored: Option<&[u8]>) -> Vec<u8> {
        Saved::encode(self, &mut [0; Self::FULL_BYTES]).unwrap_or_default().into()
    }

    fn merge(&mut self, stored: Self) {
        Self::merge(self, &stored);
    }
}

/// The settings of one sitting. Saving writes just what was changed in it, so that it undoes
/// neither another copy of the game nor an editor.
#[derive(Clone, Debug, Default)]
pub struct SettingsFile {
    settings: Settings,
    changed: Keys,
    /// It was read from version 1, in which X11 named a key by what is printed on it.
    names_keys_by_label: bool,
}

impl SettingsFile {
    /// Starts from `settings`, with nothing changed.
    pub fn new(settings: Settings) -> Self {
        Self { settings, changed: Keys::default(), names_keys_by_label: false }
    }

    /// The settings as they stand.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether its bindings need [`Settings::move_keys_to_labels`].
    #[doc(hidden)]
    pub fn names_keys_by_label(&self) -> bool {
        let is_x11 = cfg!(not(any(windows, target_os = "macos")));
        is_x11 && self.names_keys_by_label && self.settings.bindings != Settings::default().bindings
    }

    /// Takes the player's changes, without allocating.
    pub fn change_to(&mut self, settings: &Settings) {
        self.changed.add_changed(&self.settings, settings);
        self.settings.clone_from(settings);
    }
}

impl Document for SettingsFile {
    const MAX_BYTES: u64 = settings_text::MAX_BYTES as u64;

    fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let (settings, version) =
            settings_text::read_with_version(bytes).map_err(|error| match error {
                TextError::Newer(_) => DecodeError::Newer(error.to_string()),
                TextError::Mistakes(_) => DecodeError::Damaged(error.to_string()),
            })?;
        Ok(Self { names_keys_by_label: version == 1, ..Self::new(settings) })
    }

    fn encode(&self, stored: Option<&[u8]>) -> Vec<u8> {
        settings_text::write(&self.settings, self.changed, stored).into()
    }
}
