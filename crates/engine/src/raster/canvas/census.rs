//! What a canvas that only counts does in place of its kernels.

use hadal_pack::graphics::{Row, Tile};

use super::super::command::Strip;
use super::super::kernels::{Bar, Scanline};
use super::super::{TILE, WIDTH};
use super::{Blend, Canvas, Shifts};
use crate::work::kinds::*;
use crate::work::{self, Cause};

/// The tiles that were last painted, by a hash of each. About this many stay in L1 beside the band.
pub type RecentTiles = [u32; 32];

impl Canvas<'_> {
    /// Whether it counts its work, and leaves the pixels alone.
    #[inline(always)]
    pub const fn only_counts(&self) -> bool {
        cfg!(feature = "work") && self.recent_tiles.is_some()
    }

    /// Counts `amount` of `kind`, if it counts.
    #[inline(always)]
    pub fn count(&self, kind: work::Kind, amount: usize) {
        if self.only_counts() {
            work::count(kind, amount);
        }
    }

    /// `tiles` side by side, of which the lines `from..until` are in the band.
    pub(super) fn count_tiles(
        &mut self,
        tiles: &[Tile],
        [from, until]: [usize; 2],
        shifts: &Shifts,
    ) {
        let Some(recent) = &mut self.recent_tiles else { return };
        let is_whole = until - from == TILE as usize;
        let solids = tiles.iter().take_while(|tile| is_whole && tile.is_solid()).count();
        let (mut inked, mut opaque, mut keyed, mut packed, mut fresh) = (0, 0, 0, 0, 0);
        for (place, tile) in tiles.iter().enumerate() {
            let (span, top) = (tile.rows(), usize::from(tile.top_px()));
            let rows = until.min(top + span.count as usize).saturating_sub(top.max(from));
            if rows == 0 {
                continue;
            }
            let key = span.first << 4 | from as u32;
            let slot = recent.get_mut((key.wrapping_mul(0x9E37_79B9) >> 27) as usize);
            if slot.is_some_and(|slot| core::mem::replace(slot, key) != key) {
                fresh += rows >> usize::from(tile.is_packed());
            }
            packed += if tile.is_packed() { rows } else { 0 };
            if place >= solids {
                inked += 1;
                *(if tile.is_opaque() { &mut opaque } else { &mut keyed }) += rows;
            }
        }
        let shifted = if shifts.is_straight { 0 } else { opaque + keyed };
        for (kind, amount) in [
            (TILE_RUNS, 1),
            (TILE_PLACES, tiles.len() - solids),
            (SOLID_TILES, solids),
            (TILES, inked),
            (OPAQUE_TILE_ROWS, opaque),
            (KEYED_TILE_ROWS, keyed),
            (PACKED_TILE_ROWS, packed),
            (SHIFTED_TILE_ROWS, shifted),
            (FRESH_TILE_ROWS, fresh),
        ] {
            work::count(kind, amount);
        }
    }
}

pub(super) fn column(rows: &[Row], blend: Blend<'_>) {
    work::count(COLUMNS, 1);
    if let Blend::Tint(_) = blend {
        work::count(TINTED_ROWS, rows.len());
        work::count(
            TINTED_PIXELS,
            rows.iter().flat_map(|row| row.0).filter(|&ink| ink != 0).count(),
        );
    } else {
        work::count(COLUMN_ROWS, rows.len());
    }
}

/// Takes the strips at the front of `words` off.
pub(super) fn strips(words: &mut &[u32], limit: u32) {
    while let Some((&word, rest)) = words.split_first().filter(|&(&word, _)| word < limit) {
        let _blame = work::blame(Cause::Row(Strip(word).first_row() as u16));
        work::count(STRIPS, 1);
        work::count(STRIP_ROWS, Strip(word).rows());
        *words = rest;
    }
}

/// `extra` is the kind that each pixel also is.
pub(super) fn scanlines(scanlines: &[Scanline], extra: Option<work::Kind>) {
    let pixels = scanlines.iter().map(|scanline| scanline.count as usize).sum();
    work::count(TURNED_PLANS, 1);
    work::count(TURNED_LINES, scanlines.len());
    work::count(TURNED_SPANS, scanlines.iter().filter(|scanline| scanline.count > 0).count());
    work::count(TURNED_PIXELS, pixels);
    if let Some(kind) = extra {
        work::count(kind, pixels);
    }
}

pub(super) fn bar(lines: usize, bar: &Bar) {
    let edges = bar.columns.iter().zip(&bar.column_steps);
    let edges = edges.zip(bar.remainder_steps.iter().zip(&bar.divisors));
    let width_px = |line: i32| {
        let mut columns = edges.clone().map(|((&first, &step), (&more, &divisor))| {
            let carried = i64::from(more) * i64::from(line) / i64::from(divisor.max(1));
            first.wrapping_add(step.wrapping_mul(line)).wrapping_add(carried as i32)
        });
        let [a, b, c, d] = [(); 4].map(|()| columns.next().unwrap_or(0));
        c.min(d).min(WIDTH).saturating_sub(a.max(b).max(0)).max(0) as usize
    };
    work::count(LINE_ROWS, lines);
    work::count(LINE_PIXELS, (0..lines as i32).map(width_px).sum());
}
