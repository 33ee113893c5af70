//! The pack's table of pixels, and how frames and tiles are cut into it. Equal cuts are kept once.

use std::collections::HashMap;
use std::hash::BuildHasher;

use hadal_pack::Span;
use hadal_pack::graphics::{Frame, ROW_PX, Row, Run, SPARE_ROWS, Tile};

use super::picture::Picture;
use crate::{Diagnostics, PartWriter, Place, append};

const MAX_BYTES: usize = 32 << 20;
const _: () = assert!(MAX_BYTES / ROW_PX <= Tile::ROW_LIMIT as usize);
/// Fewer opaque rows than this are not worth a run of their own.
const MIN_OPAQUE_ROWS: usize = 32;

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

/// Adds the runs of strip number `strip`.
fn find_runs(rows: &[Row], strip: u8, runs: &mut Vec<Run>) {
    let kind = |row: &Row| (is_blank(row), is_opaque(row));
    let (mut top_px, mut last_is_keyed) = (0, false);
    for like in rows.chunk_by(|a, b| kind(a) == kind(b)) {
        let height_px = like.len() as u16;
        let blank = is_blank(&like[0]);
        let opaque = is_opaque(&like[0]) && like.len() >= MIN_OPAQUE_ROWS;
        match runs.last_mut() {
            _ if blank => {}
            Some(last) if last_is_keyed && !opaque => last.height_px += height_px,
            _ => runs.push(Run { top_px, height_px, strip, opaque: opaque.into() }),
        }
        last_is_keyed = !blank && !opaque;
        top_px += height_px;
    }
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
        let (mut rows, mut runs) = (Vec::new(), Vec::new());
        for (strip, x) in (0..ink.width_px).step_by(ROW_PX).enumerate() {
            let added = append(&mut rows, (0..ink.height_px).map(|y| row_at(ink, x, y)));
            find_runs(added.of(&rows), strip as u8, &mut runs);
        }
        let frame = Frame {
            first_row: self.add(&rows).first,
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
        let Some(top) = rows.iter().position(|row| !is_blank(row)) else { return Tile::default() };
        let ink = &rows[top..=rows.iter().rposition(|row| !is_blank(row)).unwrap_or(top)];
        Tile::new(self.add(ink), top as u8, ink.iter().all(is_opaque))
    }

    pub fn write(mut self, media: &mut PartWriter) {
        self.rows.extend([Row::default(); SPARE_ROWS]);
        media.table(&self.rows);
    }
}
