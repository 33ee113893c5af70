//! Paints the sprites that are more than a strip: large, flipped, recoloured, tinting or rotated.

use hadal_pack::Span;
use hadal_pack::graphics::{Frame, FrameId, Graphics, ROW_PX, Remap, Row, Run};

use super::canvas::{Blend, Canvas, Shifts, remapped};
use super::command::Turn;
use super::{BAND_ROWS, Paint, Rect, Style, TILE, WIDTH};
use crate::math::{Angle, Fx, Vec2};

const MIN_SCALE: Fx = Fx::from_bits(1 << 10);
const MAX_SCALE: Fx = Fx::from_bits(64 << 16);

/// A [`Paint`] with its table looked up.
#[derive(Clone, Copy)]
pub enum Ink<'a> {
    Plain,
    Recolour(&'a Remap),
    Tint(&'a Remap),
}

impl<'a> Ink<'a> {
    /// `None` if `paint` would leave no mark.
    #[inline]
    pub fn of(paint: Paint, graphics: &Graphics<'a>, palette: u16) -> Option<Self> {
        match paint {
            Paint::Plain => Some(Self::Plain),
            Paint::Recolour(remap) => {
                Some(graphics.remap_table(palette, remap).map_or(Self::Plain, Self::Recolour))
            }
            Paint::Tint(remap) => graphics.remap_table(palette, remap).map(Self::Tint),
        }
    }
}

/// The top left corner of `frame` from its origin, once flipped.
#[inline]
pub fn corner(frame: &Frame, style: Style) -> [i32; 2] {
    let edge = |near: i16, size: u16, flip| {
        if flip { -i32::from(near) - i32::from(size) } else { near.into() }
    };
    [
        edge(frame.left_px, frame.width_px, style.flip_x),
        edge(frame.top_px, frame.height_px, style.flip_y),
    ]
}

/// Paints the runs of frame `id`, with its top left corner at `left`, `top`.
pub fn upright(
    canvas: &mut Canvas<'_>,
    graphics: &Graphics<'_>,
    id: FrameId,
    [left, top]: [i32; 2],
    style: Style,
    ink: Ink<'_>,
) {
    let Some(frame) = id.of(graphics.frames) else { return };
    let blend = if let Ink::Tint(remap) = ink { Blend::Tint(remap) } else { Blend::Keyed };
    let (width, height) = (i32::from(frame.width_px), i32::from(frame.height_px));
    for (run, strip) in frame.runs().of(graphics.runs).iter().zip(0..) {
        let (across, down, count) = (strip * TILE, i32::from(run.top_px), i32::from(run.height_px));
        let x = left + if style.flip_x { width - TILE - across } else { across };
        let y = top + if style.flip_y { height - down - count } else { down };
        let inside = canvas.clip(y, count);
        if inside.is_empty() || x <= -TILE || x >= WIDTH {
            continue;
        }
        let skipped = if style.flip_y { y + count - inside.end } else { inside.start - y };
        let first = run.first_row.wrapping_add(skipped as u32);
        let rows = Span { first, count: inside.len() as u32 }.of(graphics.rows);
        if style.flip_x || style.flip_y || matches!(ink, Ink::Recolour(_)) {
            let narrow = width - across <= TILE / 2;
            restyled(canvas, [x, inside.start], rows, narrow, style, ink, blend);
        } else {
            canvas.column(x, inside.start, rows, &Shifts::NONE, blend);
        }
    }
}

/// Paints a flipped or recoloured copy of `rows`, whose right half is blank if they are `narrow`.
#[inline(never)]
fn restyled(
    canvas: &mut Canvas<'_>,
    [x, y]: [i32; 2],
    rows: &[Row],
    narrow: bool,
    style: Style,
    ink: Ink<'_>,
    blend: Blend<'_>,
) {
    let mut copy = heapless::Vec::<Row, BAND_ROWS>::new();
    if copy.extend_from_slice(rows).is_err() {
        return;
    }
    if let Ink::Recolour(remap) = ink {
        let recolour = |half: &mut [u8]| half.iter_mut().for_each(|it| *it = remapped(remap, *it));
        for row in &mut copy {
            let (left, right) = row.0.split_at_mut(ROW_PX / 2);
            recolour(left);
            if !narrow {
                recolour(right);
            }
        }
    }
    if style.flip_x {
        copy.iter_mut().for_each(|row| row.0 = u128::from_le_bytes(row.0).to_be_bytes());
    }
    if style.flip_y {
        copy.reverse();
    }
    canvas.column(x, y, &copy, &Shifts::NONE, blend);
}

/// Where a rotated `frame` lands, or `None` if that is off the screen.
pub fn turn(frame: &Frame, centre: Vec2, angle: Angle, scale: Fx, style: Style) -> Option<Turn> {
    if scale < MIN_SCALE {
        return None;
    }
    let scale = scale.min(MAX_SCALE).to_bits();
    let [sin, cos, centre_x, centre_y] =
        [angle.sin(), angle.cos(), centre.x, centre.y].map(|it| i64::from(it.to_bits()));

    // Twice the middle of the frame, so that an odd size stays exact.
    let (width, height) = (i64::from(frame.width_px), i64::from(frame.height_px));
    let [left, top] = corner(frame, style).map(i64::from);
    let (across, down) = (2 * left + width, 2 * top + height);
    let extent = |centre: i64, middle: i64, size: i64| {
        let edge = |twice: i64| ((centre + ((twice * i64::from(scale)) >> 17)) >> 16) as i32;
        (edge(middle - size), edge(middle + size) + 1 - edge(middle - size))
    };
    let (x, w) =
        extent(centre_x, across * cos - down * sin, width * cos.abs() + height * sin.abs());
    let (y, h) =
        extent(centre_y, across * sin + down * cos, width * sin.abs() + height * cos.abs());
    let area = Rect::new(x, y, w, h).visible()?;

    // Only a scaled sprite pays for a division.
    let shrink = if scale == 1 << 16 { 1 << 16 } else { i64::from(u32::MAX / scale as u32) };
    let (du, dv) = ((cos * shrink) >> 16, (-sin * shrink) >> 16);
    let from = |pixel: i32, centre: i64| (i64::from(pixel) << 16) + (1 << 15) - centre;
    let (dx, dy) = (from(area.x, centre_x), from(area.y, centre_y));
    let u = ((dx * du - dy * dv) >> 16) - (left << 16);
    let v = ((dx * dv + dy * du) >> 16) - (top << 16);
    Some(Turn { area, start: [u as i32, v as i32], step: [du as i32, dv as i32] })
}

/// Paints frame `id` through `turn`, from the nearest pixel.
pub fn rotated(
    canvas: &mut Canvas<'_>,
    graphics: &Graphics<'_>,
    id: FrameId,
    turn: &Turn,
    style: Style,
    ink: Ink<'_>,
) {
    let Some(frame) = id.of(graphics.frames) else { return };
    let [width, height] = [frame.width_px, frame.height_px].map(|side| u32::from(side) << 16);
    let ([u, v], [du, dv]) = (turn.start.map(|it| it as u32), turn.step.map(|it| it as u32));
    // A flip counts one axis from its far end.
    let axis = |start: u32, right: u32, down: u32, size: u32, flip: bool| {
        let mirrored = [(!start).wrapping_add(size), right.wrapping_neg(), down.wrapping_neg()];
        if flip { mirrored } else { [start, right, down] }
    };
    let [u, u_right, u_down] = axis(u, du, dv.wrapping_neg(), width, style.flip_x);
    let [v, v_right, v_down] = axis(v, dv, du, height, style.flip_y);
    let source = Source {
        rows: graphics.rows,
        runs: frame.runs().of(graphics.runs),
        step: [u_right, v_right],
    };
    for y in canvas.clip(turn.area.y, turn.area.h) {
        let down = (y - turn.area.y) as u32;
        let at = [(u, u_down), (v, v_down)].map(|(at, by)| at.wrapping_add(by.wrapping_mul(down)));
        let line = canvas.span(y, turn.area.x..turn.area.x + turn.area.w);
        match ink {
            Ink::Plain => source.sweep(line, at, |_, index| index),
            Ink::Recolour(remap) => source.sweep(line, at, |_, index| remapped(remap, index)),
            Ink::Tint(remap) => source.sweep(line, at, |beneath, _| remapped(remap, beneath)),
        }
    }
}

/// A frame to be sampled along a line. Steps are in 1/65,536 of a pixel.
struct Source<'a> {
    rows: &'a [Row],
    runs: &'a [Run],
    step: [u32; 2],
}

impl Source<'_> {
    /// Sets each pixel of `line` that falls on ink to `mix` of itself and that ink.
    #[inline(never)]
    fn sweep(&self, line: &mut [u8], [mut u, mut v]: [u32; 2], mix: impl Fn(u8, u8) -> u8) {
        let Self { rows, runs, step: [du, dv] } = *self;
        for pixel in line {
            if let Some(run) = runs.get((u >> 16) as usize / ROW_PX)
                && let down = (v >> 16).wrapping_sub(run.top_px.into())
                && down < u32::from(run.height_px)
                && let Some(row) = rows.get(run.first_row.wrapping_add(down) as usize)
                && let Some(&index @ 1..) = row.0.get((u >> 16) as usize % ROW_PX)
            {
                *pixel = mix(*pixel, index);
            }
            (u, v) = (u.wrapping_add(du), v.wrapping_add(dv));
        }
    }
}
