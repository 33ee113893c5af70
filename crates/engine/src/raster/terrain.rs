//! Draws solid cells with tiles that are chosen by their corners, as in marching squares.

use hadal_pack::graphics::{Frame, FrameId, Graphics, ROW_PX, Sheet};

use super::{DrawList, TILE};
use crate::camera::Terrain;
use crate::work::{self, kinds};

/// Frames for one place in the texture: one for each set of solid corners.
const SHAPES: u16 = 16;
/// The one with all four.
const SOLID: u16 = SHAPES - 1;

impl<const N: usize> DrawList<N> {
    /// Draws `terrain`, moved by `shift_px`, which is within 24. `tiles` has sixteen frames of 16x16, with
    /// their origins at the top left, for each place in a square of tiles that repeats. A frame's number
    /// among them has a bit for each solid corner: from the lowest, top left, top right, bottom left and
    /// bottom right. The backdrop is not painted under solid ground whose frames are opaque.
    pub fn terrain(
        &mut self,
        graphics: &Graphics<'_>,
        terrain: &Terrain,
        tiles: Sheet,
        shift_px: [i32; 2],
    ) {
        work::count(kinds::TERRAINS, 1);
        let side = (tiles.frame_count() / SHAPES).isqrt().max(1);
        let [first_column, first_row] = terrain.first_cell().map(|it| it.rem_euclid(side.into()));
        // Divided once, since a Cortex-A9 cannot.
        let mut places = (0..side).cycle().skip(first_column as usize);
        let columns: [u16; Terrain::COLUMNS] = core::array::from_fn(|_| places.next().unwrap_or(0));
        let rows = (0..side).cycle().skip(first_row as usize);
        let (dropped, mut hides) = (self.dropped(), None);
        // A bit for each wholly solid tile, in the row above and in this one.
        let (mut above, mut covered) = (0_u64, self.view.covered);
        for (tile_row, row) in terrain.tile_rows().zip(rows) {
            let (mut solid, mut corner_px) = (0_u64, [0; 2]);
            for (column, corners, [x, y]) in tile_row {
                let place = row * side + columns.get(column).copied().unwrap_or(0);
                let (x, y) = (x.wrapping_add(shift_px[0]), y.wrapping_add(shift_px[1]));
                self.sprite(graphics, tiles.frame(place * SHAPES + corners), x, y);
                work::count(kinds::TERRAIN_TILES, 1);
                solid |= u64::from(corners == SOLID) << column;
                corner_px = [x.wrapping_sub(column as i32 * TILE), y];
            }
            // A square of the screen lies under the four tiles round it, or fewer if it is in line with them.
            let [x, y] = corner_px;
            let tall = if y % TILE == 0 { solid } else { solid & above };
            let wide = if x % TILE == 0 { tall } else { tall & tall << 1 };
            if wide != 0
                && let Some(squares) = covered.get_mut(y.div_euclid(TILE) as usize)
                && *hides.get_or_insert_with(|| {
                    (0..side * side).all(|it| is_opaque(graphics, tiles.frame(it * SHAPES + SOLID)))
                })
            {
                *squares |= wide.checked_shr(-x.div_euclid(TILE) as u32).unwrap_or(0) as u32;
            }
            above = solid;
        }
        if self.dropped() == dropped {
            self.view.covered = covered;
        }
    }
}

/// Whether it paints all of the 16x16 from its origin.
fn is_opaque(graphics: &Graphics<'_>, id: FrameId) -> bool {
    let is_tile =
        |it: &&Frame| (it.left_px, it.top_px, it.width_px, it.height_px) == (0, 0, 16, 16);
    let rows = id
        .of(graphics.frames)
        .filter(is_tile)
        .and_then(|frame| graphics.rows.get(frame.first_row as usize..)?.first_chunk::<ROW_PX>());
    rows.is_some_and(|rows| {
        let pixels: &[u8; ROW_PX * ROW_PX] = bytemuck::must_cast_ref(rows);
        pixels.iter().fold(u8::MAX, |least, &index| least.min(index)) != 0
    })
}
