//! The words of music: note names, chord names and numbers. All are read in lower case.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The keys that can be written: `c0` to `b8`.
pub const KEYS: RangeInclusive<i32> = 12..=119;

/// Each kind of chord: its third, fifth and seventh, and whether the seventh is part of it.
const QUALITIES: [(&str, [u8; 3], bool); 10] = [
    ("", [4, 7, 10], false),
    ("m", [3, 7, 10], false),
    ("7", [4, 7, 10], true),
    ("m7", [3, 7, 10], true),
    ("maj7", [4, 7, 11], true),
    ("dim", [3, 6, 9], false),
    ("aug", [4, 8, 10], false),
    ("sus2", [2, 7, 10], false),
    ("sus4", [5, 7, 10], false),
    ("5", [7, 7, 10], false),
];

/// As much of a user's word as a message should quote.
pub fn shown(word: &str) -> String {
    word.chars().take(40).collect()
}

/// An integer in `range`, which messages call `what`.
pub fn integer<T>(word: &str, what: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (min, max) = (range.start(), range.end());
        format!("{what} must be a whole number from {min} to {max}, not `{}`", shown(word))
    })
}

/// The semitones above C of the letter and accidental that start `word`, and the rest of it.
fn pitch_class(word: &str) -> Option<(i32, &str)> {
    let (letter, rest) = word.split_at_checked(1)?;
    let natural = "c d ef g a b".find(letter).filter(|_| letter != " ")? as i32;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

/// The MIDI key of a note such as `f#4`.
pub fn key(word: &str) -> Result<u8, String> {
    let key = pitch_class(word)
        .and_then(|(class, octave)| Some(class + 12 * (i32::from(octave.parse::<u8>().ok()?) + 1)));
    let key = key.filter(|key| KEYS.contains(key)).map(|key| key as u8);
    key.ok_or_else(|| format!("`{}` is not a note from c0 to b8, such as f#4 or bb2", shown(word)))
}

#[derive(Clone, Copy)]
pub struct Chord {
    root: i32,
    tones: [u8; 3],
    has_seventh: bool,
}

impl Chord {
    /// The degrees that [`Chord::degree`] knows.
    pub const DEGREES: [u8; 10] = [1, 3, 5, 7, 8, 9, 10, 12, 14, 15];

    /// Reads a name such as `f#m7`.
    pub fn parse(word: &str) -> Result<Self, String> {
        let chord = pitch_class(word).and_then(|(root, quality)| {
            let &(_, tones, has_seventh) = QUALITIES.iter().find(|known| known.0 == quality)?;
            Some(Self { root, tones, has_seventh })
        });
        chord.ok_or_else(|| {
            let kinds = QUALITIES.map(|quality| quality.0)[1..].join(", ");
            format!("`{}` is not a chord: a root such as F#, alone or with {kinds}", shown(word))
        })
    }

    /// The key of `degree`, with the root in the octave that starts at `low`.
    pub fn degree(self, degree: u8, low: i32) -> i32 {
        let [third, fifth, seventh] = self.tones;
        let above = [0, 2, third, 5, fifth, 9, seventh][usize::from(degree - 1) % 7];
        low + (self.root - low).rem_euclid(12) + i32::from(above + (degree - 1) / 7 * 12)
    }

    /// Three keys in the octave that starts at `low`, lowest first. Staying in one octave makes
    /// each chord move little from the last. A seventh leaves its root to the bass.
    pub fn voicing(self, low: i32) -> [i32; 3] {
        let [third, fifth, seventh] = self.tones;
        let tones = [if self.has_seventh { seventh } else { 0 }, third, fifth];
        let mut keys = tones.map(|tone| low + (self.root + i32::from(tone) - low).rem_euclid(12));
        keys.sort_unstable();
        keys
    }
}
