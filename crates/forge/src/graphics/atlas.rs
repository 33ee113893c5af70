//! The pack's table of pixels, and how frames and tiles are cut into it. Equal cuts are kept once.

use std::collections::HashMap;
use std::hash::BuildHasher;

use hadal_pack::Span;
use hadal_pack::graphics::{Frame, MAX_SMALL_FRAME_PX, ROW_PX, Row, Run, SPARE_ROWS, Tile};

use super::picture::Picture;
use crate::{Diagnostics, PartWriter, Place, append};

const MAX_BYTES: usize = 32 << 20;
const _: () = assert!(MAX_BYTES / ROW_PX <= Tile::ROW_LIMIT as usize);

fn row_at(picture: &Picture, x: usize, y: usize) -> Row {
    let pixels = &picture.line(y)[x..];
    let count = pixels.len().min(ROW_PX);
    let mut row = Row::default();
    row.0[..count].copy_from_slice(&pixels[..count]);
    row
}

fn is_blank(row: &Row) -> bool {
    *row == Row::default()
}

fn is_opaque(row: &Row) -> bool {
    !row.0.contains(&0)
}

/// How many blank rows `rows` starts with, and the rest less any blank rows at its end.
fn trimmed(rows: &[Row]) -> (usize, &[Row]) {
    let end = rows.iter().rposition(|row| !is_blank(row)).map_or(0, |last| last + 1);
    let top = rows.iter().position(|row| !is_blank(row)).unwrap_or(0);
    (top, &rows[top..end])
}

#[derive(Default)]
pub struct Atlas {
    rows: Vec<Row>,
    by_hash: HashMap<u64, Span>,
    overflowed: bool,
}

impl Atlas {
    fn add(&mut self, rows: &[Row]) -> Span {
        let hash = self.by_hash.hasher().hash_one(bytemuck::cast_slice::<Row, u8>(rows));
        if let Some(known) = self.by_hash.get(&hash).filter(|it| it.of(&self.rows) == rows) {
            return *known;
        }
        if (self.rows.len() + rows.len()) * ROW_PX > MAX_BYTES {
            self.overflowed = true;
            return Span::default();
        }
        let span = append(&mut self.rows, rows.iter().copied());
        self.by_hash.insert(hash, span);
        span
    }

    /// Blames `place` if anything added since the last check did not fit.
    pub fn check_room(&mut self, place: &Place, diagnostics: &mut Diagnostics) {
        if std::mem::take(&mut self.overflowed) {
            let limit_mib = MAX_BYTES >> 20;
            diagnostics.error(place, format!("compiled pictures may take at most {limit_mib} MiB"));
        }
    }

    /// Stores `ink`, whose top left corner is `corner` from its origin, and finds its runs.
    /// The frame's `first_run` is left for the caller.
    pub fn frame(&mut self, ink: &Picture, corner: [i16; 2]) -> (Frame, Vec<Run>) {
        let strips = (0..ink.width_px).step_by(ROW_PX);
        let strip = |x| (0..ink.height_px).map(move |y| row_at(ink, x, y));
        let rows: Vec<Row> = strips.flat_map(strip).collect();
        let small = ink.width_px.max(ink.height_px) <= usize::from(MAX_SMALL_FRAME_PX);
        let whole = small.then(|| self.add(&rows).first);
        let run = |(number, strip): (usize, &[Row])| {
            let (top, span) = trimmed(strip);
            let first_row = match whole {
                Some(first) => first + (number * ink.height_px + top) as u32,
                None => self.add(span).first,
            };
            Run { first_row, top_px: top as u16, height_px: span.len() as u16 }
        };
        let runs = rows.chunks(ink.height_px.max(1)).enumerate().map(run).collect();
        let frame = Frame {
            first_row: whole.unwrap_or(u32::MAX),
            first_run: 0,
            left_px: corner[0],
            top_px: corner[1],
            width_px: ink.width_px as u16,
            height_px: ink.height_px as u16,
        };
        (frame, runs)
    }

    /// Stores the square of `picture` at `x`, `y`.
    pub fn tile(&mut self, picture: &Picture, x: usize, y: usize) -> Tile {
        let rows: [Row; ROW_PX] = std::array::from_fn(|down| {
            if y + down < picture.height_px { row_at(picture, x, y + down) } else { Row::default() }
        });
        let (top, ink) = trimmed(&rows);
        Tile::new(self.add(ink), top as u8, ink.iter().all(is_opaque))
    }

    pub fn write(mut self, media: &mut PartWriter) {
        self.rows.extend([Row::default(); SPARE_ROWS]);
        media.table(&self.rows);
    }
}
