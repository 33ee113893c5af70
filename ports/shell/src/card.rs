//! A game's save as one block of bytes, for a platform to keep where it can.
//! A card that cannot be read is never written over, and the player is told.

use hadal_engine::game::{Game, MAX_SAVE_BYTES};

/// What a platform keeps between sittings.
pub struct Card {
    bytes: [u8; MAX_SAVE_BYTES],
    unreadable: bool,
    /// The player is told there, where it hides no play.
    first_scene: Option<&'static str>,
}

impl Card {
    /// A card with nothing on it.
    pub const BLANK: Self = Self { bytes: [0; _], unreadable: false, first_scene: None };

    /// The part that `G` uses. The platform fills it before [`Card::load`], unless it has no save.
    pub fn bytes<G: Game<'static>>(&mut self) -> &mut [u8] {
        const { assert!(G::INFO.save_bytes <= MAX_SAVE_BYTES) };
        &mut self.bytes[..G::INFO.save_bytes]
    }

    /// Where [`Card::bytes`] start, for a pointer that must stay valid while the card is used.
    pub fn first_byte(card: *mut Self) -> *mut u8 {
        card.wrapping_byte_add(core::mem::offset_of!(Self, bytes)).cast()
    }

    /// Gives `game` what can be read.
    pub fn load<G: Game<'static>>(&mut self, game: &mut G) {
        self.first_scene.get_or_insert(game.status().scene);
        let bytes = self.bytes::<G>();
        self.unreadable = bytes.iter().any(|&byte| byte != 0) && game.read_save(bytes).is_err();
    }

    /// Puts `save` on a card that has none, so that [`Card::load`] goes back to it.
    pub fn fill_if_blank<G: Game<'static>>(&mut self, save: &[u8]) {
        let bytes = self.bytes::<G>();
        if bytes.iter().all(|&byte| byte == 0) {
            bytes.iter_mut().zip(save).for_each(|(to, from)| *to = *from);
        }
    }

    /// Says, after [`Card::load`], that the platform has a save which it could not fetch.
    pub fn mark_unreadable(&mut self) {
        self.unreadable = true;
    }

    /// Whether the stored save must be left as it is.
    pub fn is_unreadable(&self) -> bool {
        self.unreadable
    }

    /// Brings the bytes up to date, and says whether they should now be stored.
    pub fn update<G: Game<'static>>(&mut self, game: &G) -> bool {
        let is_due = G::INFO.save_bytes > 0 && !self.unreadable;
        if is_due {
            game.write_save(self.bytes::<G>());
        }
        is_due
    }

    /// What to show over the picture, if anything.
    pub fn notice(&self, game: &impl Game<'static>) -> &'static str {
        match self.unreadable && self.first_scene == Some(game.status().scene) {
            true => "Saved data is damaged or newer: nothing is saved until it is removed",
            false => "",
        }
    }
}
