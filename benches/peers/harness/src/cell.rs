//! The cells of the two sprite benchmarks: how many sprites, and which.

use std::fmt;
use std::str::FromStr;

/// The pictures that a cell's sprites are drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cast {
    /// Bullets whose ink is exactly this many pixels a side.
    Squares(u8),
    /// The game's own actors.
    Mix,
}

impl Cast {
    /// Every cast.
    pub const ALL: [Self; 4] = [Self::Squares(8), Self::Squares(16), Self::Squares(32), Self::Mix];
}

impl fmt::Display for Cast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Squares(side_px) => write!(f, "{side_px}x{side_px}"),
            Self::Mix => f.write_str("mix"),
        }
    }
}

/// One load, spelt `4096:16x16` or `256:mix`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Sprites in a frame.
    pub count: usize,
    /// Their pictures.
    pub cast: Cast,
}

impl Cell {
    /// The most sprites in a frame.
    pub const MAX_COUNT: usize = 40_960;
    /// The cell that the goals are set on.
    pub const HEADLINE: Self = Self { count: 4096, cast: Cast::Squares(16) };

    /// The cells of a whole benchmark.
    pub fn all() -> Vec<Self> {
        let row = |count| Cast::ALL.map(|cast| Self { count, cast });
        [256, 4096, Self::MAX_COUNT].into_iter().flat_map(row).collect()
    }

    /// How tables name it.
    pub fn label(self) -> String {
        format!("{} {}", crate::thousands(self.count as u64), self.cast)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.count, self.cast)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cell = text.split_once(':').and_then(|(count, name)| {
            let cast =
                Cast::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(name))?;
            Some(Self { count: count.parse().ok().filter(|&it| it <= Self::MAX_COUNT)?, cast })
        });
        cell.ok_or_else(|| {
            let most = Self::MAX_COUNT;
            format!("a cell is a count up to {most}, a colon, and 8x8, 16x16, 32x32 or mix")
        })
    }
}

/// Prints the goals of a sprite benchmark, given Hadal's lead over the fastest peer in each cell that
/// was run. `setting` ends each goal's wording.
pub fn sprite_goals(leads: &[(Cell, f64)], headline_ratio: f64, setting: &str) {
    let (headline, others): (Vec<_>, Vec<_>) = leads.iter().partition(|it| it.0 == Cell::HEADLINE);
    for &(cell, lead) in headline {
        let what = format!("{headline_ratio} times the fastest peer at {}{setting}", cell.label());
        crate::goal(&what, lead, |ratio| ratio >= headline_ratio);
    }
    if let Some(lead) = others.iter().map(|it| it.1).reduce(f64::min) {
        crate::goal(&format!("Ahead in every other cell{setting}"), lead, |ratio| ratio > 1.0);
    }
}
