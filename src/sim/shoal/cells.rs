//! Coarse grids over the screen, through which motes meet bullets and enemies.

use core::ops::RangeInclusive;

use hadal_engine::flock::SUBPIXEL_BITS;
use hadal_engine::math::Vec2;
use hadal_engine::{HEIGHT_PX, WIDTH_PX};

use crate::sim::Hitbox;

/// The columns and rows of cells that `hitbox` covers, for cells of so many bits.
fn covered(hitbox: &Hitbox, cell_bits: u32) -> [RangeInclusive<usize>; 2] {
    let ((x, y), [width, height]) = (hitbox.centre.pixel(), hitbox.reach_px.map(i32::from));
    [(x, width, WIDTH_PX), (y, height, HEIGHT_PX)].map(|(middle, reach, side)| {
        let (first, last) = ((middle - reach).max(0), (middle + reach).min(side as i32 - 1));
        #[expect(clippy::reversed_empty_ranges, reason = "it is off the screen")]
        if first <= last {
            (first >> cell_bits) as usize..=(last >> cell_bits) as usize
        } else {
            1..=0
        }
    })
}

/// A bit for each cell of 8x8 that has something in it.
pub(super) struct Marks([[u32; 2]; HEIGHT_PX >> Self::CELL_BITS]);

impl Marks {
    const CELL_BITS: u32 = 3;
    pub const NONE: Self = Self([[0; 2]; _]);

    #[inline(always)]
    fn mark_cell(&mut self, column: usize, row: usize) {
        if let Some(word) = self.0.get_mut(row).and_then(|row| row.get_mut(column / 32)) {
            *word |= 1 << (column % 32);
        }
    }

    #[inline(always)]
    pub fn mark(&mut self, position: Vec2) {
        let (x, y) = position.pixel();
        self.mark_cell((x >> Self::CELL_BITS) as usize, (y >> Self::CELL_BITS) as usize);
    }

    pub fn mark_all(&mut self, hitbox: &Hitbox) {
        let [columns, rows] = covered(hitbox, Self::CELL_BITS);
        rows.for_each(|row| columns.clone().for_each(|column| self.mark_cell(column, row)));
    }

    /// For a flock's position.
    #[inline(always)]
    pub fn has(&self, x: i16, y: i16) -> bool {
        let [column, row] = [x, y].map(|at| (at >> (SUBPIXEL_BITS + Self::CELL_BITS)) as usize);
        let word = self.0.get(row).and_then(|row| row.get(column / 32));
        word.is_some_and(|word| word >> (column % 32) & 1 == 1)
    }
}

/// How many motes are in each cell of 16x16, and how many of those have been spent.
pub(super) struct Counts([[Count; WIDTH_PX >> Self::CELL_BITS]; HEIGHT_PX >> Self::CELL_BITS]);

#[derive(Clone, Copy)]
struct Count {
    left: u8,
    spent: u8,
}

impl Count {
    #[inline(always)]
    fn spend(&mut self, most: u16) -> u16 {
        let taken = most.min(self.left.into()) as u8;
        (self.left, self.spent) = (self.left - taken, self.spent + taken);
        taken.into()
    }
}

impl Counts {
    const CELL_BITS: u32 = 4;

    /// Of a flock's positions.
    pub fn of([xs, ys]: [&[i16]; 2]) -> Self {
        let mut counts = Self([[Count { left: 0, spent: 0 }; _]; _]);
        for (&x, &y) in xs.iter().zip(ys) {
            if let Some(count) =
                counts.at(i32::from(x >> SUBPIXEL_BITS), i32::from(y >> SUBPIXEL_BITS))
            {
                count.left = count.left.saturating_add(1);
            }
        }
        counts
    }

    #[inline(always)]
    fn at(&mut self, x: i32, y: i32) -> Option<&mut Count> {
        self.0.get_mut((y >> Self::CELL_BITS) as usize)?.get_mut((x >> Self::CELL_BITS) as usize)
    }

    /// Spends up to `most` motes at `position`, and says whether it had any.
    #[inline(always)]
    pub fn spend(&mut self, position: Vec2, most: u16) -> bool {
        let (x, y) = position.pixel();
        self.at(x, y).is_some_and(|count| count.left != 0 && count.spend(most) != 0)
    }

    /// Spends up to `most` of those on `hitbox`, and says how many.
    pub fn spend_on(&mut self, hitbox: &Hitbox, most: u16) -> u16 {
        let [columns, rows] = covered(hitbox, Self::CELL_BITS);
        let rows = self.0.get_mut(rows).unwrap_or_default().iter_mut();
        let cells = rows.filter_map(|row| row.get_mut(columns.clone())).flatten();
        cells.fold(0, |taken, count| taken + count.spend(most - taken))
    }

    /// Whether the mote at a flock's position is one of those spent. Each is told of once.
    #[inline(always)]
    pub fn take_spent(&mut self, x: i16, y: i16) -> bool {
        let count = self.at(i32::from(x >> SUBPIXEL_BITS), i32::from(y >> SUBPIXEL_BITS));
        count.filter(|count| count.spent != 0).map(|count| count.spent -= 1).is_some()
    }
}
