//! Draws solid cells with tiles that are chosen by their corners, as in marching squares.

use hadal_pack::graphics::{Graphics, Sheet};

use super::DrawList;
use crate::camera::Terrain;

/// Frames for one place in the texture: one for each set of solid corners.
const SHAPES: u16 = 16;

impl<const N: usize> DrawList<N> {
    /// Draws `terrain`, moved by `shift_px`, which is within 24. `tiles` has sixteen frames of 16x16, with
    /// their origins at the top left, for each place in a square of tiles that repeats. A frame's number
    /// among them has a bit for each solid corner: from the lowest, top left, top right, bottom left and
    /// bottom right.
    pub fn terrain(
        &mut self,
        graphics: &Graphics<'_>,
        terrain: &Terrain,
        tiles: Sheet,
        shift_px: [i32; 2],
    ) {
        let side = (tiles.frame_count() / SHAPES).isqrt().max(1);
        let [first_column, first_row] = terrain.first_cell().map(|it| it.rem_euclid(side.into()));
        // Divided once, since a Cortex-A9 cannot.
        let mut places = (0..side).cycle().skip(first_column as usize);
        let columns: [u16; Terrain::COLUMNS] = core::array::from_fn(|_| places.next().unwrap_or(0));
        let rows = (0..side).cycle().skip(first_row as usize);
        for (tile_row, row) in terrain.tile_rows().zip(rows) {
            for (column, corners, [x, y]) in tile_row {
                let place = row * side + columns.get(column).copied().unwrap_or(0);
                let frame = tiles.frame(place * SHAPES + corners);
                self.sprite(
                    graphics,
                    frame,
                    x.wrapping_add(shift_px[0]),
                    y.wrapping_add(shift_px[1]),
                );
            }
        }
    }
}
