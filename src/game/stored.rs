//! What outlasts a sitting: high scores, progress and settings, as the same bytes on every CPU.
//!
//! A platform loads them after [`Hadal::start`], and saves them when a tick's [`Requests`] ask.
//!
//! ```
//! use hadal::stored::{Records, Saved};
//! use hadal::{Hadal, Launch, Settings, State};
//!
//! let mut state = Box::<State>::default();
//! let mut game = Hadal::start(&mut state, hadal::assets::pack().unwrap(), Launch::Title);
//!
//! let mut card = [0; Records::MAX_BYTES + Settings::MAX_BYTES];
//! let (scores, settings) = card.split_at_mut(Records::MAX_BYTES);
//! game.records().encode(scores);
//! game.settings().encode(settings);
//!
//! game.merge_records(&Records::decode(scores)?);
//! *game.settings_mut() = Settings::decode(settings)?;
//! # Ok::<(), hadal::stored::SaveError>(())
//! ```
//!
//! [`Hadal::start`]: crate::Hadal::start
//! [`Requests`]: crate::Requests

#[cfg(feature = "desktop")]
#[doc(hidden)]
pub use super::documents::SettingsFile;
#[doc(hidden)]
pub use crate::formats::Initials;
pub use crate::formats::saved::{SaveError, Saved};
pub use crate::formats::scores::Records;
#[doc(hidden)]
pub use crate::formats::scores::{Board, Clear, Contest, Entry, PLACES, Progress, SHIPS, Table};
#[cfg(feature = "settings-text")]
#[doc(hidden)]
pub use crate::ui::settings::text as settings_text;
