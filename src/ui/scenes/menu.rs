//! A column of choices, worked by keys, pad or pointer.

use core::fmt::Display;

use hadal_engine::Blank;
use hadal_engine::math::Vec2;
use hadal_engine::persist::Persist;

use crate::assets::{Clip, Sfx};
use crate::run::Context;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen};

const ROW_PX: i32 = 14;
const HALF_WIDTH_PX: i32 = 90;

/// Where a menu stands on screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub centre_x: i32,
    pub top: i32,
}

impl Column {
    /// This column with its first `rows` above its top.
    pub fn scrolled(self, rows: u8) -> Self {
        Self { top: self.top - i32::from(rows) * ROW_PX, ..self }
    }
}

#[derive(Blank, Clone, Copy, Debug, Default, Persist)]
pub(super) struct Cursor {
    pub row: u8,
    /// Confirming waits until this is zero.
    deaf_ticks: u8,
}

impl Cursor {
    pub const TOP: Self = Self { row: 0, deaf_ticks: 0 };
    /// For a menu that appears in the middle of play, while fire is still being pressed.
    pub const AFTER_PLAY: Self = Self { row: 0, deaf_ticks: 30 };

    /// Moves over `items`, and gives the one that is confirmed.
    pub fn choose<T: Copy>(
        &mut self,
        items: &[T],
        column: Column,
        input: &Input,
        cx: &mut Context<'_>,
    ) -> Option<T> {
        let rows = items.len().max(1) as i32;
        let pointed = input.pointer.filter(|_| input.pointer_moved).and_then(|pointer| {
            let (x, y) = pointer.pixel();
            let row = (y - column.top + 1).div_euclid(ROW_PX);
            ((x - column.centre_x).abs() < HALF_WIDTH_PX && (0..rows).contains(&row)).then_some(row)
        });
        let row = pointed.unwrap_or((i32::from(self.row) + input.step[1]).rem_euclid(rows)) as u8;
        if core::mem::replace(&mut self.row, row) != row {
            cx.play(Sfx::MenuMove);
        }
        self.deaf_ticks = self.deaf_ticks.saturating_sub(1);
        let chosen =
            items.get(usize::from(row)).copied().filter(|_| input.confirm && self.deaf_ticks == 0);
        chosen.inspect(|_| cx.play(Sfx::MenuSelect))
    }

    pub fn draw(
        self,
        labels: impl IntoIterator<Item = impl Display>,
        column: Column,
        canvas: &mut Canvas<'_>,
    ) {
        for (row, label) in (0..).zip(labels) {
            self.draw_row(row, label, column, canvas);
        }
    }

    /// Sets a row's label from `x`, and says how far down the screen it is.
    pub fn draw_left(
        self,
        row: u8,
        label: impl Display,
        x: i32,
        column: Column,
        canvas: &mut Canvas<'_>,
    ) -> i32 {
        let y = column.top + i32::from(row) * ROW_PX;
        canvas.text(Pen::small(if row == self.row { Ink::Gold } else { Ink::White }), x, y, label);
        if row == self.row {
            canvas.clip(Clip::Cursor, Vec2::px(x - 12, y + 5));
        }
        y
    }

    pub fn draw_row(self, row: u8, label: impl Display, column: Column, canvas: &mut Canvas<'_>) {
        let y = column.top + i32::from(row) * ROW_PX;
        let ink = if row == self.row { Ink::Gold } else { Ink::White };
        let end = canvas.text(Pen::small(ink).centred(), column.centre_x, y, label);
        if row == self.row {
            canvas.clip(Clip::Cursor, Vec2::px(2 * column.centre_x - end - 12, y + 5));
        }
    }
}

/// `value` moved by `step` among `count` values, going round.
pub(super) fn cycled(value: u8, step: i32, count: usize) -> u8 {
    (i32::from(value) + step).rem_euclid(count.max(1) as i32) as u8
}
