//! Settings and high scores as one block of bytes, for a platform to keep where it can.
//! A card that cannot be read is never written over, and the player is told.

use hadal::stored::{Board, Records, SaveError, Saved};
use hadal::{Hadal, Requests, SceneId, Settings};

/// The size of a card. Each part has room to grow, and carries its own version.
pub const CARD_BYTES: usize = 16 << 10;
const SETTINGS_BYTES: usize = 1 << 10;
const _: () = assert!(Settings::MAX_BYTES <= SETTINGS_BYTES);
const _: () = assert!(Records::MAX_BYTES <= CARD_BYTES - SETTINGS_BYTES);

/// What a platform keeps between sittings.
pub struct Card {
    /// The platform fills these before [`Card::load`]. A new card is all zeroes.
    pub bytes: [u8; CARD_BYTES],
    unreadable: bool,
}

impl Card {
    /// A card with nothing on it.
    pub const BLANK: Self = Self { bytes: [0; CARD_BYTES], unreadable: false };

    /// Gives `game` what can be read.
    pub fn load(&mut self, game: &mut Hadal<'_>) {
        let (settings, records) = self.bytes.split_at(SETTINGS_BYTES);
        let outcomes: [Result<(), SaveError>; 2] = [
            Settings::decode(settings).map(|settings| *game.settings_mut() = settings),
            Records::decode(records).map(|records| game.merge_records(&records)),
        ];
        self.unreadable =
            outcomes.iter().any(Result::is_err) && self.bytes.iter().any(|&byte| byte != 0);
    }

    /// Brings the bytes up to date if `requests` ask, and says whether they should now be stored.
    pub fn update(&mut self, game: &Hadal<'_>, requests: Requests) -> bool {
        let due = (requests.save_records || requests.save_settings) && !self.unreadable;
        if due {
            let (settings, records) = self.bytes.split_at_mut(SETTINGS_BYTES);
            game.settings().encode(settings);
            game.records().encode(records);
        }
        due
    }

    /// What to show over the picture, if anything.
    pub fn notice(&self, game: &Hadal<'_>) -> &'static str {
        match self.unreadable && game.scene() == Some(SceneId::Title) {
            true => "Saved data is damaged or newer: nothing is saved until it is removed",
            false => "",
        }
    }
}

/// The highest score in any table.
pub fn best_score(records: &Records) -> u64 {
    let firsts = Board::all().filter_map(|board| records.table(board).entries().first());
    firsts.map(|entry| entry.score).max().unwrap_or(0)
}

/// The high scores on a card, if it has any that can be read.
pub fn records_on(card: &[u8]) -> Option<Records> {
    Records::decode(card.get(SETTINGS_BYTES..)?).ok()
}
