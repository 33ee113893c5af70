//! The name beside a high score: three characters that the font has and a pad can dial.

use hadal_engine::Blank;
use hadal_engine::persist::{Damaged, Persist, Reader, Writer};

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- ";

/// A player's name, or none yet.
#[derive(Blank, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Initials([u8; Initials::LETTERS]);

impl Initials {
    /// The length of a name.
    pub const LETTERS: usize = 3;
    /// No name has been given.
    pub const NONE: Self = Self([0; Self::LETTERS]);
    /// Where dialling starts.
    pub(crate) const FIRST: Self = Self([b'A'; Self::LETTERS]);

    /// Up to three letters, digits, dots, dashes or spaces, in either case.
    /// The empty text is [`Initials::NONE`].
    pub fn parse(text: &str) -> Option<Self> {
        let mut name = Self(if text.is_empty() { Self::NONE.0 } else { [b' '; Self::LETTERS] });
        name.0.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        name.0.make_ascii_uppercase();
        (!text.contains('\0') && name.is_possible()).then_some(name)
    }

    /// The name as it is shown: `---` for none.
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(&self.0).ok().filter(|_| *self != Self::NONE).unwrap_or("---")
    }

    /// Moves the letter at `place` through the alphabet by `step`, going round.
    pub(crate) fn dial(&mut self, place: usize, step: i32) {
        let at = ALPHABET.iter().position(|letter| Some(letter) == self.0.get(place)).unwrap_or(0);
        let next = (at as i32 + step).rem_euclid(ALPHABET.len() as i32);
        self.set(place, ALPHABET.get(next as usize).copied().unwrap_or(b' '));
    }

    /// Puts `letter`, which is in the alphabet, at `place`.
    pub(crate) fn set(&mut self, place: usize, letter: u8) {
        if *self == Self::NONE {
            *self = Self::FIRST;
        }
        if let Some(slot) = self.0.get_mut(place) {
            *slot = letter;
        }
    }

    /// The name in two bytes: 0 for none, and otherwise its place among all names.
    pub(super) fn to_bits(self) -> u16 {
        let digit = |letter| ALPHABET.iter().position(|&other| other == letter);
        let place =
            self.0.into_iter().try_fold(0, |sum, it| Some(sum * ALPHABET.len() + digit(it)?));
        place.map_or(0, |place| place as u16 + 1)
    }

    /// The inverse of [`Initials::to_bits`].
    pub(super) fn from_bits(bits: u16) -> Self {
        const BASE: usize = ALPHABET.len();
        const { assert!(BASE.pow(Self::LETTERS as u32) <= u16::MAX as usize) };
        let Some(place) = usize::from(bits).checked_sub(1) else { return Self::NONE };
        let letter = |unit| ALPHABET.get(place / unit % BASE).copied().unwrap_or(b' ');
        Self([BASE * BASE, BASE, 1].map(letter))
    }

    fn is_possible(self) -> bool {
        self == Self::NONE || self.0.iter().all(|letter| ALPHABET.contains(letter))
    }
}

impl Persist for Initials {
    fn save(&self, out: &mut Writer<'_>) {
        self.0.save(out);
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.0.load(from)?;
        Damaged::unless(self.is_possible())
    }
}
