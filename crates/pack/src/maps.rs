//! Tile maps, which say where the world is solid, and the routes that cameras take over them.

use bytemuck::{Pod, Zeroable};

use crate::{Name, PackError, Part, Span, find};

/// The side of a map's cell.
pub const CELL_PX: i32 = 16;
/// The most cells along either side of a map.
pub const MAX_MAP_CELLS: u16 = 2000;

/// One map in the pack.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
#[doc(hidden)]
pub struct Map {
    /// The stem of its file.
    pub name: Name,
    /// Its rows from the top, each with a bit for every solid cell, the leftmost lowest.
    pub words: Span,
    /// Words in each row.
    pub row_words: u32,
}

crate::record!(Map, b"MAPS", named);

/// Where a camera is at one moment of its route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Waypoint {
    /// When.
    pub tick: u32,
    /// The point of the world at the screen's top left corner.
    pub at_px: [i16; 2],
}

crate::record!(Waypoint, b"WAYP");

/// A grid of cells that are solid or open. All beyond it is open.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileMap<'a> {
    words: &'a [u32],
    row_words: usize,
}

impl<'a> TileMap<'a> {
    /// A map whose rows have `row_words` each: a bit for every solid cell, the leftmost lowest.
    pub const fn new(words: &'a [u32], row_words: usize) -> Self {
        Self { words, row_words }
    }

    /// A bit for each of the 64 cells of `row` from `column` on.
    pub fn cells(&self, column: i32, row: i32) -> u64 {
        let start = usize::try_from(row).ok().and_then(|row| row.checked_mul(self.row_words));
        let row = start.and_then(|start| self.words.get(start..)?.get(..self.row_words));
        let word = |later: i32| {
            let index = usize::try_from((column >> 5) + later).ok();
            index.and_then(|index| row?.get(index)).map_or(0, |&word| u64::from(word))
        };
        let shift = column & 31;
        (word(0) | word(1) << 32) >> shift | word(2) << 32 << (32 - shift)
    }
}

/// The maps of a pack.
#[derive(Clone, Copy, Debug)]
pub struct Maps<'a> {
    maps: &'a [Map],
    words: &'a [u32],
}

impl<'a> Maps<'a> {
    /// The tag of the maps' cells.
    #[doc(hidden)]
    pub const WORDS_TAG: [u8; 4] = *b"CELL";

    pub(crate) fn read(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(Self { maps: part.table()?, words: part.section(Self::WORDS_TAG)? })
    }

    pub(crate) fn validate(&self) -> Result<(), PackError> {
        let has_cells = |map: &Map| map.words.get(self.words).is_some();
        PackError::check(self.maps.iter().all(has_cells), "a map's cells are missing")
    }

    /// The map called `name`, or else one that is all open.
    pub fn get(&self, name: Name) -> TileMap<'a> {
        find(self.maps, name).map_or(TileMap::default(), |(_, map)| {
            TileMap::new(map.words.of(self.words), map.row_words as usize)
        })
    }
}
